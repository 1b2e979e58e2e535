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
        """The engine never loads this code, so there is no environment in it to set."""
        detached = copy.copy(self._codegen)
        detached.set_env = lambda name, env: None
        return detached


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    _linking_libraries: list[Any]

    def finalize(self) -> None:
        self._entries = {f.name for f in self._final_module.functions if not f.is_declaration}
        callees, waiting = {}, [self]
        while waiting:
            library = waiting.pop()
            if isinstance(library, _RoutineLibrary | _KernelLibrary) and library not in callees:
                callees[library] = library._linking_libraries
                waiting += callees[library]
        # The linker takes only what is already called, so callers go in before their callees.
        *rest, _ = graphlib.TopologicalSorter(callees).static_order()
        self._linking_libraries = rest[::-1]
        super().finalize()

    def _optimize_final_module(self) -> None:
        """Knowing all of a routine's callers, LLVM can drop numba's status checks and the like."""
        for function in self._final_module.functions:
            if not function.is_declaration and function.name not in self._entries:
                function.linkage = "internal"
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class KernelCompiler(Compiler):  # type: ignore[misc]
    library: type[JITCodeLibrary] = _KernelLibrary

    def compile_extra(self, func: Callable[..., Any]) -> Any:
        self.state.library = self.library(self.state.targetctx.codegen(), func.__qualname__)
        self.state.library.enable_object_caching()
        with self.announced():
            return super().compile_extra(func)

    def announced(self) -> AbstractContextManager[object]:
        return progress.task("Compiling, on the first run only")


class RoutineCompiler(KernelCompiler):
    library = _RoutineLibrary

    def announced(self) -> AbstractContextManager[object]:
        return nullcontext()  # its kernel has done that
