"""An own game's files: their checks, and their rules and rosters resolved. No numba is loaded."""
