# From the words of list builders to those of this starter system. docs/import.md explains the keys.
games: [Warcry]
columns: {Wounds: hp}
rules: {}
