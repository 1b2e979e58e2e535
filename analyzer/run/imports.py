"""Which source files a module depends on. Their hash keys stored code and stored battles."""

import ast
import functools
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path(__file__).parents[1]

_DEFINITION = re.compile(r"\n\n\n(?:def |class |@)")


@functools.cache
def source_digest(module: Path) -> str:
    """A hash of a module's file, and of all in this package that it imports, however indirectly."""
    seen = {module}
    waiting = [module]
    while waiting:
        unseen = imported_by(waiting.pop()) - seen
        seen |= unseen
        waiting += unseen
    texts = sorted(path.read_text(encoding="utf-8") for path in seen)
    return hashlib.sha256(repr(texts).encode()).hexdigest()


@functools.cache
def imported_by(module: Path) -> frozenset[Path]:
    """The files of this package that a module imports, at its top or inside a function."""
    tree = ast.parse(_down_to_last_import(module.read_text("utf-8")))
    files = set()
    for name in _imported_names(tree.body):
        package, *parts = name.split(".")
        if package == PACKAGE.name and parts:
            stem = PACKAGE.joinpath(*parts)
            files |= {stem.with_suffix(".py"), stem / "__init__.py"}
    return frozenset(file for file in files if file.is_file())


def _down_to_last_import(text: str) -> str:
    """The source up to the first top-level definition after its last import.

    Parsing the rest too would add half a second to every start.
    """
    last_import = max(text.rfind("import "), 0)
    definition = _DEFINITION.search(text, last_import)
    if definition is None:
        return text
    return text[: definition.start()]


def _imported_names(statements: list[ast.stmt]) -> Iterator[str]:
    """Yield each dotted name that may be an imported module, however deep the import is nested.

    Only statements are visited, since an expression holds no import. Ruff bans relative imports.
    """
    for statement in statements:
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            yield statement.module or ""
            yield from (f"{statement.module}.{alias.name}" for alias in statement.names)
        for block in ("body", "orelse", "finalbody", "handlers", "cases"):
            yield from _imported_names(getattr(statement, block, []))
