"""What the commands do, for Python. Each table's `attrs["run"]` has its seed and settings."""

from analyzer.api.entry import chart, clear_cache, load, roll, write_report
from analyzer.api.study import Study

__all__ = ["Study", "chart", "clear_cache", "load", "roll", "write_report"]
