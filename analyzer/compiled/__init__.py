"""How code becomes machine code. Importing this loads numba, which takes a second or two."""

from analyzer.compiled.decorators import inlined, kernel, routine
from analyzer.compiled.records import Many, Record, blank, dtype_of

__all__ = ["Many", "Record", "blank", "dtype_of", "inlined", "kernel", "routine"]
