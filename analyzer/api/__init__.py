"""What the commands do, for Python. Each table's `attrs["run"]` has its seed and settings."""

from analyzer.api.entry import clear_cache, load, roll, write_report
from analyzer.api.study import Study

__all__ = ["Study", "clear_cache", "load", "roll", "write_report"]
