"""Numba's compiler, changed so that a kernel of hundreds of routines is quick to build and to run.

This leans on numba's internals, which is why pyproject.toml holds numba to one minor version.
"""

import copy
import functools
import gc
import graphlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numba
from numba.core import ir, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, DefaultPassBuilder
from numba.core.compiler_machinery import LoweringPass, register_pass
from numba.core.typed_passes import IRLegalization

from analyzer.run import progress

# Numba spells out each argument's type at every pass, and a battle's runs to pages.
types.Record.__repr__ = functools.cache(types.Record.__repr__)


class _Library(JITCodeLibrary):  # type: ignore[misc]
    _linking_libraries: list[Any]

    def _optimize_functions(self, module: Any) -> None:
        """Optimising the whole kernel does this too."""


class _RoutineLibrary(_Library):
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


class _KernelLibrary(_Library):
    def finalize(self) -> None:
        self._entries = {f.name for f in self._final_module.functions if not f.is_declaration}
        callees, waiting = {}, [self]
        while waiting:
            library = waiting.pop()
            if isinstance(library, _Library) and library not in callees:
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


@register_pass(mutates_CFG=False, analysis_only=False)
class _PlainIndexes(LoweringPass):  # type: ignore[misc]
    """Index a record's arrays as C does. Counting a negative index from the end is not free."""

    _name = "analyzer_plain_indexes"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for call, signature in list(state.calltypes.items()):
            if isinstance(call, ir.SetItem) or getattr(call, "op", None) == "getitem":
                array, index, *value = signature.args
                if isinstance(array, types.NestedArray) and isinstance(index, types.Integer):
                    del state.calltypes[call]
                    state.calltypes[call] = signature.replace(args=(array, types.uintp, *value))
        return True


class KernelCompiler(Compiler):  # type: ignore[misc]
    library: type[_Library] = _KernelLibrary

    def compile_extra(self, func: Callable[..., Any]) -> Any:
        self.state.library = self.library(self.state.targetctx.codegen(), func.__qualname__)
        self.state.library.enable_object_caching()
        usual = gc.get_threshold()
        gc.set_threshold(100_000)  # the compiler makes millions of objects, and keeps most
        try:
            with self.announced():
                return super().compile_extra(func)
        finally:
            gc.set_threshold(*usual)

    def announced(self) -> AbstractContextManager[object]:
        return progress.task("Compiling, on the first run only")

    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        if not numba.config.BOUNDSCHECK:  # which would refuse the spare item at -1
            pipeline.add_pass_after(_PlainIndexes, IRLegalization)
            pipeline.finalize()
        return [pipeline]


class RoutineCompiler(KernelCompiler):
    library = _RoutineLibrary

    def announced(self) -> AbstractContextManager[object]:
        return nullcontext()  # its kernel has done that
