"""`kernel` marks what Python calls; `routine` and `inlined` mark what kernels call."""

import copy
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

from analyzer.compiled.cache import attach_cache

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they go without numba's runtime and its reference counts.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile on first call, release the GIL, and keep the machine code for the next run."""
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    attach_cache(dispatcher)
    return cast(Function, dispatcher)


def routine(function: Function) -> Function:
    """Compile into each kernel that calls it."""
    return cast(Function, _Routine(function, inline=False))


def inlined(function: Function) -> Function:
    """A routine so hot that a call would cost as much as its work."""
    return cast(Function, _Routine(function, inline=True))


class _Routine(CPUDispatcher):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], inline: bool) -> None:
        # Numba hands `forceinline` down to callees unless they set it themselves.
        options = {"nopython": True, "no_cpython_wrapper": True, "forceinline": inline}
        super().__init__(
            function, targetoptions=_OPTIONS | options, pipeline_class=_LinkOnlyCompiler
        )

    def __call__(self, *args: Any) -> Any:
        raise TypeError(f"{self.py_func.__name__} can be called only from a kernel")

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """One version for all integers, and not one for each constant that it is called with."""
        return super().get_call_template(tuple(map(numba.types.unliteral, args)), kws)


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
