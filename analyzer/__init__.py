"""Balance analysis for tabletop wargames.

    >>> import analyzer
    >>> analyzer.load("urban").battle("elves", "knights")

The names below are the whole public API. Every submodule is private, and may change.
"""

from typing import TYPE_CHECKING, Any

from analyzer.errors import InputError
from analyzer.version import VERSION

if TYPE_CHECKING:
    from analyzer.api import Study, chart, clear_cache, load, roll, write_report
    from analyzer.api.importing import import_ruleset
    from analyzer.editing import export_ruleset, new_ruleset, ruleset_schema
    from analyzer.studio.server import open_studio

__version__ = VERSION
__all__ = [
    "InputError",
    "Study",
    "chart",
    "clear_cache",
    "export_ruleset",
    "import_ruleset",
    "load",
    "new_ruleset",
    "open_studio",
    "roll",
    "ruleset_schema",
    "write_report",
]


def __getattr__(name: str) -> Any:
    """Load pandas only when it is needed, so that `analyzer --help` is quick."""
    if name not in __all__:
        raise AttributeError(f"module 'analyzer' has no attribute {name!r}")
    if name == "open_studio":
        from analyzer.studio.server import open_studio

        return open_studio
    if name == "import_ruleset":
        from analyzer.api.importing import import_ruleset

        return import_ruleset
    if name in ("export_ruleset", "new_ruleset", "ruleset_schema"):
        from analyzer import editing

        return getattr(editing, name)
    from analyzer import api

    return getattr(api, name)
