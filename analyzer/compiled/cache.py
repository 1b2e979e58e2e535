"""Machine code on disk, in a folder named by the sources that it was compiled from.

Numba's own cache looks at one file only, so it serves stale code after a callee changes. It also
raises on a damaged file or a read-only disk, where compiling again would do.
"""

import contextlib
import hashlib
import inspect
import os
import shutil
import time
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import (
    CompileResultCacheImpl,
    FunctionCache,
    NullCache,
    UserProvidedCacheLocator,
)
from numba.core.runtime import rtsys

from analyzer.run.imports import source_digest
from analyzer.run.store import cache_folder

_FOLDERS_KEPT = 40
_SECONDS_IN_USE = 3600  # another run may still need a folder that was used this recently


def cache_root() -> Path:
    return cache_folder() / "kernels"


def attach_cache(dispatcher: Any) -> None:
    """Make a numba function keep its machine code in this cache."""
    dispatcher._cache = _ForgivingCache(dispatcher.py_func)


def _folder_of(function: Any) -> Path:
    return cache_root() / fingerprint(Path(inspect.getfile(function)))


class _Locator(UserProvidedCacheLocator):  # type: ignore[misc]
    """Points numba at a kernel's folder, even a read-only one, which its own locators skip."""

    def __init__(self, function: Any, source: str) -> None:
        super().__init__(function, source)
        self._cache_path = str(_folder_of(function) / self.get_suitable_cache_subpath(source))

    @classmethod
    def from_function(cls, function: Any, source: str) -> "_Locator":
        return cls(function, source)

    def ensure_cache_path(self) -> None:
        os.makedirs(self._cache_path, exist_ok=True)


class _CacheImpl(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = [_Locator]


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's own cache, in the folder that `_Locator` names."""

    _impl_class = _CacheImpl


class _ForgivingCache(NullCache):  # type: ignore[misc]
    """Wraps `_Cache`, so that a failure to load or save only means compiling again."""

    def __init__(self, function: Any) -> None:
        self._function = function

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # Numba's `load_overload` first imports all of its compiler, which this does not need.
            rtsys.initialize(target_context)
            code = _Cache(self._function)._load_overload(sig, target_context)
        except Exception:  # a damaged pickle can raise anything
            with contextlib.suppress(OSError):
                shutil.rmtree(_folder_of(self._function))
            code = None
        with contextlib.suppress(OSError):
            os.utime(_folder_of(self._function))  # so that `_prune` sees it as recently used
        return code

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(Exception):  # the run goes on, and the next one compiles again
            _Cache(self._function).save_overload(sig, data)
            _prune()


def _prune() -> None:
    """Delete all but the most recently used folders."""
    newest_first = sorted(cache_root().iterdir(), key=lambda folder: -folder.stat().st_mtime)
    for folder in newest_first[_FOLDERS_KEPT:]:
        if time.time() - folder.stat().st_mtime > _SECONDS_IN_USE:
            shutil.rmtree(folder, ignore_errors=True)


def fingerprint(source: Path) -> str:
    """A hash of a module, of all that it imports from this package, and of the compile options."""
    options = (numba.__version__, bool(numba.config.BOUNDSCHECK), numba.config.OPT)
    return hashlib.sha256(repr((options, source_digest(source))).encode()).hexdigest()[:20]
