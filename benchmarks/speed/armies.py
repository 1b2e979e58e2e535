"""The matchups that are timed."""

import time
from collections.abc import Callable
from functools import partial

import analyzer
from speed.measuring import Timer, timer

Armies = tuple[str, str]

MELEE = "elves", "elves"
GUNS = "commandos,cowboy", "generalists,kobold"
TWENTY = "commandos:3,machine-gunners,knights", "generalists:2,berserkers:2,us-ww2"
TWO_HUNDRED = (
    "commandos:30,machine-gunners:10,knights:10",
    "generalists:20,berserkers:20,us-ww2:10",
)


def fighting(
    study: "analyzer.Study",
    armies: Armies,
    battles: int,
    clock: Callable[[], float] = time.process_time,
) -> Timer:
    """Seconds a battle, through the public API."""
    study.battle(*armies, battles=2)  # loads or compiles the kernel
    return timer(partial(study.battle, *armies, battles=battles), battles, clock)
