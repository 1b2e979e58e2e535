"""`kernel` marks what Python calls; `routine` and `inlined` mark what kernels call."""

import copy
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import register_jitable

from analyzer.compiled.cache import attach_cache

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first call, release the GIL, and keep the machine code for the next run."""
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    attach_cache(dispatcher)
    return cast(Function, dispatcher)


def routine(function: Function) -> Function:
    """Compile into each kernel that calls it."""
    return cast(Function, register_jitable(**_ROUTINE)(function))


def inlined(function: Function) -> Function:
    """A routine so hot that a call would cost as much as its work."""
    return cast(Function, register_jitable(forceinline=True, **_ROUTINE)(function))


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Code that only ever runs as part of a kernel.

    Numba optimises and assembles every function together with all that it calls, so a deep call
    tree is compiled many times over. Here that work is left to the kernel at the top. This leans on
    numba's internals, which is why pyproject.toml holds numba to one minor version.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        """The engine never loads this code, so there is no environment in it to set."""
        detached = copy.copy(self._codegen)
        detached.set_env = lambda name, env: None
        return detached


class _LinkOnlyCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, func: Callable[..., Any]) -> Any:
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), func.__qualname__)
        return super().compile_extra(func)


_ROUTINE = {"error_model": "numpy", "pipeline_class": _LinkOnlyCompiler}
