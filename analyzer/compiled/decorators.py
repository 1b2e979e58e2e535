"""`kernel` marks what Python calls; `routine` and `inlined` mark what kernels call."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.registry import CPUDispatcher

from analyzer.compiled.cache import attach_cache
from analyzer.compiled.pipeline import KernelCompiler, RoutineCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile on first call, release the GIL, and keep the machine code for the next run."""
    dispatcher = numba.njit(nogil=True, pipeline_class=KernelCompiler, **_OPTIONS)(function)
    attach_cache(dispatcher)
    return cast(Function, dispatcher)


def routine(function: Function) -> Function:
    """Compile a function as part of each kernel that calls it. Python cannot call it."""
    return cast(Function, _Routine(function, inline=False))


def inlined(function: Function) -> Function:
    """Make a routine that is copied into each caller, for when a call costs as much as its work."""
    return cast(Function, _Routine(function, inline=True))


class _Routine(CPUDispatcher):  # type: ignore[misc]
    """A numba function with no wrapper for Python to call, which makes it quicker to compile."""

    def __init__(self, function: Callable[..., Any], inline: bool) -> None:
        # Numba hands `forceinline` down to callees unless they set it themselves.
        options = {"nopython": True, "no_cpython_wrapper": True, "forceinline": inline}
        super().__init__(function, targetoptions=_OPTIONS | options, pipeline_class=RoutineCompiler)

    def __call__(self, *args: Any) -> Any:
        raise TypeError(f"{self.py_func.__name__} can be called only from a kernel")

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Compile one version for all integers, and not one for each constant argument."""
        return super().get_call_template(tuple(map(numba.types.unliteral, args)), kws)
