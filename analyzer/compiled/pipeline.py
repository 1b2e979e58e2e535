"""Numba's compiler, changed so that a kernel of hundreds of routines is quick to build and to run.

This leans on numba's internals, which is why pyproject.toml holds numba to one minor version.
"""

import copy
import functools
import graphlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

from analyzer.run import progress

# Numba spells out each argument's type at every pass, and a battle's runs to pages.
types.Record.__repr__ = functools.cache(types.Record.__repr__)


class _RoutineLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Code that only ever runs as part of a kernel.

    Numba links, optimises and assembles every function together with all that it calls, so a deep
    call tree is compiled many times over. Here that work is left to the kernel at the top.
    """

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        """A code generator whose `set_env` does nothing, since LLVM never loads this code alone."""
        detached = copy.copy(self._codegen)
        detached.set_env = lambda name, env: None
        return detached


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    """A kernel's code, which is linked with all its routines and then optimised once."""

    _linking_libraries: list[Any]

    def finalize(self) -> None:
        functions = self._final_module.functions
        self._entry_points = {
            function.name for function in functions if not function.is_declaration
        }
        # The linker takes only what is already called, so callers go in before their callees.
        *callees_first, _this_kernel = graphlib.TopologicalSorter(self._call_graph()).static_order()
        self._linking_libraries = callees_first[::-1]
        super().finalize()

    def _call_graph(self) -> dict[Any, list[Any]]:
        """For this kernel and each of its routines, the libraries that it calls directly."""
        callees = {}
        waiting = [self]
        while waiting:
            library = waiting.pop()
            if isinstance(library, _RoutineLibrary | _KernelLibrary) and library not in callees:
                callees[library] = library._linking_libraries
                waiting += callees[library]
        return callees

    def _optimize_final_module(self) -> None:
        """Make the routines private first, so that LLVM can drop numba's status checks."""
        for function in self._final_module.functions:
            if not function.is_declaration and function.name not in self._entry_points:
                function.linkage = "internal"
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class KernelCompiler(Compiler):  # type: ignore[misc]
    """Compiles a kernel, and tells the run's listener that it is doing so."""

    library: type[JITCodeLibrary] = _KernelLibrary

    def compile_extra(self, func: Callable[..., Any]) -> Any:
        self.state.library = self.library(self.state.targetctx.codegen(), func.__qualname__)
        self.state.library.enable_object_caching()
        with self.progress_task():
            return super().compile_extra(func)

    def progress_task(self) -> AbstractContextManager[object]:
        return progress.task("Compiling, on the first run only")


class RoutineCompiler(KernelCompiler):
    """Compiles a routine only as far as LLVM code, for its kernel to finish."""

    library = _RoutineLibrary

    def progress_task(self) -> AbstractContextManager[object]:
        return nullcontext()  # the kernel that calls this routine has already started one
