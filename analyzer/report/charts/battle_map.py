"""One battle drawn turn by turn."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib.patches import Circle, Rectangle

from analyzer.language import _, mark_for_translation
from analyzer.report.charts.drawing import (
    BLUE,
    GREY,
    ORANGE,
    VERMILION,
    house_style,
    new_figure,
    rendered,
    shortened,
)
from analyzer.skirmish.replay import Frame, Replay

_SIDES = (BLUE, VERMILION)
_GROUNDS = {"woods": "#BFDDB5", "marsh": "#C4E0EA", "sand": "#F0E6BE"}
_MOST_PANELS = 44
_KEY = mark_for_translation(
    "A is blue. Lines are moves, dashes attacks, a paler base is hurt or down, a ring is aloft."
)


def replay_picture(replay: Replay, title: str, notes: Sequence[str], kind: str) -> bytes:
    """The bytes of a picture with a panel for each turn. `kind` is png, svg or pdf."""
    frames = replay.frames
    if len(frames) > _MOST_PANELS:
        frames = [*frames[: _MOST_PANELS - 1], frames[-1]]
    columns = min(len(frames), 4)
    rows = math.ceil(len(frames) / columns)
    with house_style():
        figure = new_figure(
            max(3.6 * columns, 9), 1 + (0.3 + 3.3 * min(replay.depth / replay.width, 1)) * rows
        )
        for n, frame in enumerate(frames):
            _draw_frame(figure.add_subplot(rows, columns, n + 1), replay, frame)
        lines = [f"{shortened(title, 120)}. {replay.ending}", _(_KEY), *notes]
        if frames[0].markers:
            lines.insert(2, _("A diamond is a marker, in the colour of the side that holds it."))
        figure.suptitle("\n".join(lines), size=10)
        return rendered(figure, kind)


def _draw_frame(axes: Any, replay: Replay, frame: Frame) -> None:
    axes.set(xlim=(0, replay.width), ylim=(0, replay.depth), xticks=[], yticks=[], aspect="equal")
    title = frame.title
    if frame.score:
        title += " ({}:{})".format(*frame.score)
    axes.set_title(title, size=10)
    axes.spines[:].set_visible(True)
    for patch in replay.patches:
        axes.add_patch(Circle(patch.at, patch.radius, color=_GROUNDS[patch.ground], linewidth=0))
    for boxes, colour in (
        (replay.walls, "#444444"),
        (replay.barricades, "#B5A27E"),
        (frame.doors, "#8C5A2B"),
    ):
        for left, bottom, width, height in boxes:
            axes.add_patch(Rectangle((left, bottom), width, height, color=colour, linewidth=0))
    for marker in frame.markers:
        colour = GREY if marker.holder is None else _SIDES[marker.holder]
        axes.add_patch(
            Circle(marker.at, marker.radius, fc=(colour, 0.12), ec=colour, lw=0.5, ls=":")
        )
        axes.plot(*marker.at, "D", color=colour, markersize=3)
    for centre, radius in frame.hazards:
        axes.add_patch(Circle(centre, radius, color=ORANGE, alpha=0.45, linewidth=0))
    for side, route in frame.moves:
        axes.plot(*zip(*route, strict=True), color=_SIDES[side], linewidth=0.9, alpha=0.6)
    for side, start, end in frame.attacks:
        axes.plot(*zip(start, end, strict=True), "--", color=_SIDES[side], linewidth=0.6)
    for token in frame.tokens:
        colour = _SIDES[token.side]
        x, y = token.at
        if token.health <= 0:
            axes.plot(x, y, "x", color=colour, markersize=3, alpha=0.5)
            continue
        fill = (colour, 0.15 + 0.85 * token.health)
        axes.add_patch(Circle(token.at, token.radius, fc=fill, ec=colour, lw=0.6, zorder=3))
        if token.aloft:
            axes.add_patch(Circle(token.at, token.radius + 1, fill=False, ec=colour, lw=0.6))
        axes.text(x, y + token.radius + 0.4, token.label, size=5.5, ha="center", in_layout=False)
