"""The options that commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


# The headings that `--help` groups options under.
_TABLE = "The table and the play"
_RUN = "The run"

Ruleset = Annotated[str, Argument(help="A shipped name, such as urban, or a file or folder.")]
Army = Annotated[str, Argument(help="Roster ids with optional counts: cowboy:3,kobold.")]

# An option takes one word, so the rest of `--only a b c` arrives as arguments.
More = Annotated[list[str] | None, Argument(hidden=True, metavar="")]
OnlyExtras = Annotated[
    list[str] | None,
    Option("--only", metavar="ID…", help="Measure only these extras, such as swarm or flashbang."),
]

Output = Annotated[Format, Option("--format", help="How to print the result.")]
Changes = Annotated[
    list[str] | None,
    Option("--set", metavar="PATH=VALUE", help="Override data for this run: knights.hp=12."),
]

Lang = Annotated[str, Option(help="The language of the answer: en, or ru (по-русски).")]

Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="Of text files that are not Unicode, such as cp866 or koi8-r."),
]
Chart = Annotated[
    Path | None, Option(metavar="FILE", help="Also draw the table to this PNG, SVG or PDF file.")
]
Force = Annotated[bool, Option("--force", help="Replace a file of yours that is in the way.")]

Scenario = Annotated[
    str | None, Option(help="Such as open, dense or duel.", rich_help_panel=_TABLE)
]
Distance = Annotated[
    float | None,
    Option(min=0, help="How far apart a duel starts; 0 is contact.", rich_help_panel=_TABLE),
]
Reach = Annotated[float | None, Option(help="Only what reaches this far; 0 is contact.")]
Budget = Annotated[
    float | None, Option(min=0, help="The size of an army, in points.", rich_help_panel=_TABLE)
]
Tactics = Annotated[
    str | None,
    Option(
        help="skilled, learned, careful, charge, stand or lookahead. Unless set, it is skilled; "
        "but learned for prices at normal effort and above, where the game has it.",
        rich_help_panel=_TABLE,
    ),
]
TacticsB = Annotated[
    str | None, Option(help="How the second side plays, if otherwise.", rich_help_panel=_TABLE)
]
Training = Annotated[
    int | None,
    Option(
        min=0,
        metavar="BATTLES",
        help="Play learned, after this much training. 0 takes a shipped player as it is.",
        rich_help_panel=_TABLE,
    ),
]

Effort = Annotated[str, Option(help="quick, normal or thorough.", rich_help_panel=_RUN)]
Trials = Annotated[
    int | None,
    Option(min=1, help="Rolls of the dice; the result says how many.", rich_help_panel=_RUN),
]
Battles = Annotated[
    int | None, Option(min=1, help="Battles for each matchup.", rich_help_panel=_RUN)
]
Seed = Annotated[int, Option(help="The same seed gives the same result.", rich_help_panel=_RUN)]
Threads = Annotated[
    int | None,
    Option(min=1, max=1024, help="All cores unless set. Changes no result.", rich_help_panel=_RUN),
]
Precision = Annotated[
    str | None,
    Option(help="Stop each score or price at this margin, such as 2%.", rich_help_panel=_RUN),
]
Scheduler = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Fight on this Dask cluster.", rich_help_panel=_RUN),
]
NoCache = Annotated[
    bool,
    Option("--no-cache", help="Reuse no stored result.", rich_help_panel=_RUN),
]
