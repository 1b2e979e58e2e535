"""A ruleset in memory, whatever its file was: the tree, its schema and its checks."""
