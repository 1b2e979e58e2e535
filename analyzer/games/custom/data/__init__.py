"""Its files, their checks, and rules and rosters resolved. This never loads numba."""
