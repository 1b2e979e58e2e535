"""The names and the writing of a report's files."""

import re

from analyzer.saving import writable_folder, write_atomically

__all__ = ["safe_name", "writable_folder", "write_atomically"]


def safe_name(name: str) -> str:
    """A user's word as one plain part of a path."""
    return re.sub(r"[^\w-]+", "-", name).strip("-")[:80] or "ruleset"
