"""The look that all charts share, and turning a figure into a file."""

import io
import textwrap
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from analyzer.analysis.rosters import UNPLAYED_MARK, names_of
from analyzer.analysis.unplayed import unplayed_words
from analyzer.games.game import Game
from analyzer.language import _, current, speaking

Names = Mapping[str, str]
Style = dict[str, Any]

# Okabe and Ito's colours, which stay apart under every common kind of colour blindness.
BLUE, VERMILION, GREEN, ORANGE, GREY = "#0072B2", "#D55E00", "#009E73", "#E69F00", "#6B6B6B"
PURPLE = "#CC79A7"
COLOURS = (BLUE, VERMILION, GREEN, ORANGE, PURPLE, "#56B4E9", GREY, "black")
MARKERS = "osD^v<>PX"
_ONE_AT_A_TIME = threading.RLock()  # matplotlib's settings are shared by all threads
_LONGEST_FOOTNOTE = 280  # characters


@contextmanager
def house_style() -> Iterator[None]:
    """Draw with our settings. The font has Cyrillic, and with no maths `$5 $6` stays text."""
    with _ONE_AT_A_TIME, matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(
            {
                "font.family": "DejaVu Sans",
                "font.size": 10,
                "text.parse_math": False,
                "axes.titlesize": 13,
                "axes.titleweight": "bold",
                "axes.titlelocation": "left",
                "axes.spines.top": False,
                "axes.spines.right": False,
                "axes.axisbelow": True,
                "grid.color": "#E4E4E4",
                "legend.frameon": False,
                "svg.hashsalt": "analyzer",  # so that a rerun writes the same bytes
            }
        )
        yield


def tick_labels(label: Callable[[float], str]) -> FuncFormatter:
    """A formatter of ticks that keeps the current language, as a figure may be drawn later."""
    return FuncFormatter(speaking(current())(lambda value, _position: label(value)))


def log_axis(axes: Any, label: Any, steps: tuple[float, ...], which: str = "x") -> None:
    """Make the axes named in `which` logarithmic, with ticks at `steps` times each power of 10."""
    for name in which:
        axes.set(**{f"{name}scale": "log"})
        axis = getattr(axes, f"{name}axis")
        axis.set_major_locator(LogLocator(subs=steps, numticks=30))
        axis.set_major_formatter(tick_labels(label))
        axis.set_minor_formatter(NullFormatter())
        axes.grid(axis=name)


def brightness(colours: Any) -> Any:
    """How light a colour looks, from 0 to 1. It takes one RGBA colour, or an array of them."""
    return np.asarray(colours)[..., :3] @ (0.3, 0.59, 0.11)


class _Figure(Figure):
    def _repr_png_(self) -> bytes:
        """A notebook shows a plain figure only once pyplot is in use, which here it never is."""
        content = io.BytesIO()
        with house_style():
            self.savefig(content, format="png", dpi=100)
        return content.getvalue()


def new_figure(width: float, height: float) -> Figure:
    return _Figure(figsize=(min(width, 30), min(height, 40)), layout="constrained")


def rendered(figure: Figure, kind: str) -> bytes:
    """The bytes of a figure's file. `kind` is png, svg or pdf."""
    content = io.BytesIO()
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}  # so that a rerun repeats
    figure.savefig(content, format=kind, dpi=120, metadata=undated.get(kind))
    figure.set_layout_engine("none")  # it is laid out now, which is most of a second format's time
    return content.getvalue()


def shortened(name: str, width: int = 30) -> str:
    name = " ".join(name.split())
    if len(name) <= width:
        return name
    return name[: width - 1] + "…"


def with_footnotes(figure: Figure, game: Game, known: Sequence[str] = ()) -> Figure:
    """Add a footnote on unplayed rules: the `known` one, or else of the rosters that it names."""
    axes = figure.axes[0]
    labels = [label.get_text() for label in (*axes.get_yticklabels(), *axes.get_xticklabels())]
    shown = []
    names = names_of(game)
    for roster in game.rosters:
        if any(
            label.startswith(names[roster][:25]) for label in labels
        ):  # a label may be shortened
            shown.append(roster)
    if notes := known or unplayed_words(game, shown):
        footnote = UNPLAYED_MARK + "; ".join(notes)
        if len(footnote) > _LONGEST_FOOTNOTE:
            words = _("is played without some of its rules, which the table's notes name")
            footnote = UNPLAYED_MARK + words
        footnote = textwrap.fill(footnote, 70)
        axes.set_xlabel(f"{axes.get_xlabel()}\n{footnote}")
    return figure
