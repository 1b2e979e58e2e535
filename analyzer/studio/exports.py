"""Files for the browser to download. They are made in a temporary folder, and held in memory."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from analyzer.api import Study, write_report

FILE_NAMES = {
    "report": "report.zip",
    "army-list": "army-list.html",
    "png": "prices.png",
    "svg": "prices.svg",
    "pdf": "prices.pdf",
}


class Download(NamedTuple):
    name: str
    content: bytes


def bytes_written(name: str, write: Callable[[Path], object]) -> bytes:
    """The bytes of a file of this name, which `write` makes in a temporary folder."""
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder, name))
        return Path(folder, name).read_bytes()


def make_download(
    kind: str, study: Study, effort: dict[str, Any], prices: str, only: Sequence[str]
) -> Download:
    def write(path: Path) -> None:
        if kind == "report":
            folder = path.with_suffix("")
            write_report([study], folder, prices=prices, only=list(filter(None, only)), **effort)
            shutil.make_archive(str(folder), "zip", folder)
        elif kind == "army-list":
            study.army_list(path, prices=prices, **effort)
        else:
            study.chart(study.prices(**effort), path)

    return Download(FILE_NAMES[kind], bytes_written(FILE_NAMES[kind], write))
