"""Hashes that are the same in every process, so that equal work can be recognised."""

import dataclasses
import functools
import hashlib
import inspect
import platform
from collections.abc import Callable, Mapping, Set
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel

from analyzer.run.imports import source_digest


def digest(*values: object) -> str:
    """A hash of some values: numbers, text, arrays, models, dataclasses and collections of them."""
    return hashlib.blake2b(_as_text(values).encode(errors="replace"), digest_size=16).hexdigest()


def _as_text(value: Any) -> str:
    """A value's content as text, free of addresses and of the order of sets."""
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
        return "{" + ",".join(sorted(map(_as_text, value))) + "}"
    if isinstance(value, Mapping):
        value = value.items()
    return "[" + ",".join(map(_as_text, value)) + "]"


@functools.cache
def engine_digest(code: Callable[..., Any]) -> str:
    """A hash of all the code behind a class or function, numba's version and the kind of chip."""
    return digest(source_digest(Path(inspect.getfile(code))), version("numba"), _processor())


def _processor() -> str:
    """The kind of processor, under one name on Windows, macOS and Linux."""
    name = platform.machine().lower()
    return {"amd64": "x86_64", "arm64": "aarch64"}.get(name, name)
