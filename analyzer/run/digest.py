"""A short name for a value, the same in every process, so that equal work can be recognised."""

import dataclasses
import functools
import hashlib
import inspect
import platform
from collections.abc import Mapping, Set
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel

from analyzer.run.imports import source_digest


def digest(*values: object) -> str:
    return hashlib.blake2b(_as_text(values).encode(errors="replace"), digest_size=16).hexdigest()


def _as_text(value: Any) -> str:
    if value is None or isinstance(value, str | bytes | int | float):
        return repr(value)
    if isinstance(value, np.ndarray):
        content = hashlib.blake2b(value.tobytes()).hexdigest()
        return f"{value.dtype.str}{value.shape}{content}"
    if isinstance(value, BaseModel):
        return _as_text([getattr(value, name) for name in type(value).model_fields])
    if dataclasses.is_dataclass(value):
        return _as_text([getattr(value, field.name) for field in dataclasses.fields(value)])
    if isinstance(value, Set):
        return f"{{{','.join(sorted(map(_as_text, value)))}}}"
    return f"[{','.join(map(_as_text, value.items() if isinstance(value, Mapping) else value))}]"


@functools.cache
def engine(game: type) -> str:
    """The code that fights a game's battles, what compiles it, and for which kind of processor."""
    return digest(source_digest(Path(inspect.getfile(game))), version("numba"), _processor())


def _processor() -> str:
    """Windows, macOS and Linux have their own names for one kind of chip."""
    name = platform.machine().lower()
    return {"amd64": "x86_64", "arm64": "aarch64"}.get(name, name)
