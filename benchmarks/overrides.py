"""What each change to numba's compiler buys. Run it before moving to a new numba.

For each one, a process compiles a game without it and then fights. All of them share one core at
the same time, so a slow spell of the machine slows them alike. It takes about ten minutes. The game
is Urban, unless `5150` or `blades` is given.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

from numba.core import types
from numba.core.codegen import JITCodeLibrary
from speed.armies import GUNS
from speed.measuring import pin

import analyzer
from analyzer.compiled import decorators, pipeline

MATCHUPS = {
    "urban": (None, GUNS, 30_000),
    "5150": ("open", ("troopers", "breachers"), 100_000),
    "blades": (None, ("town-watch", "orc-raiders"), 8000),
}
MOST_SECONDS = 240  # of CPU, for one process


def _link_each_routine() -> None:
    pipeline.KernelCompiler.library = pipeline.RoutineCompiler.library = JITCodeLibrary


SWITCH_OFF: dict[str, Callable[[], object]] = {
    "nothing": lambda: None,
    "linking routines once": _link_each_routine,
    "internal linkage": lambda: delattr(pipeline._KernelLibrary, "_optimize_final_module"),
    "cached names of records": lambda: setattr(
        types.Record, "__repr__", types.Record.__repr__.__wrapped__
    ),
    "one version for all integers": lambda: delattr(decorators._Routine, "get_call_template"),
}


def measure(game: str, name: str) -> None:
    """Prints the seconds to compile, waits for the others, and prints the seconds to fight."""
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    SWITCH_OFF[name]()
    scenario, armies, many = MATCHUPS[game]
    study = analyzer.load(game, scenario=scenario, threads=1, cache=False)
    for battles in (2, many):
        start = time.process_time()
        study.battle(*armies, battles=battles)
        print(time.process_time() - start, flush=True)
        sys.stdin.readline()


def compare(game: str = "urban") -> None:
    pin()
    with tempfile.TemporaryDirectory() as caches:
        children = [
            subprocess.Popen(
                [sys.executable, __file__, game, name],
                env=os.environ | {"ANALYZER_CACHE": f"{caches}/{n}"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            for n, name in enumerate(SWITCH_OFF)
        ]
        compiling = [float(child.stdout.readline() or "nan") for child in children]
        for child in children:
            child.stdin.close()
        fighting = [float(child.stdout.readline() or "nan") for child in children]
    rate = MATCHUPS[game][2] / fighting[0]
    print(f"With all: {compiling[0]:.0f} s to compile, {rate:,.0f} battles a second.")
    print(f"nan is a process that passed {MOST_SECONDS} s.\n")
    print("| Without | Time to compile | Time a battle |\n| --- | --- | --- |")
    for name, compiled, fought in list(zip(SWITCH_OFF, compiling, fighting, strict=True))[1:]:
        print(f"| {name} | {compiled / compiling[0]:.2f}× | {fought / fighting[0]:.2f}× |")


if __name__ == "__main__":
    if len(sys.argv) > 2:
        measure(*sys.argv[1:])
    else:
        compare(*sys.argv[1:])
