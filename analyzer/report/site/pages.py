"""Filling in the HTML templates. Whatever a user wrote is escaped."""

from functools import cache, partial
from numbers import Real
from typing import Any

import jinja2
import pandas as pd
from markupsafe import Markup, escape

from analyzer.analysis.battles.budgets import budget_words
from analyzer.language import _, current, figure, ngettext, term
from analyzer.report.text.player import player_words
from analyzer.results import figures


def page(template: str, /, **values: Any) -> bytes:
    """Fill in one of the report's templates."""
    return templates().get_template(template).render(**values).encode()


def _markup(text: str, /, **fields: Any) -> Markup:
    """`_` for templates, whose own text is HTML."""
    return Markup(_(text, **_escaped(fields)))


def _counted_markup(singular: str, plural: str, count: float, /, **fields: Any) -> Markup:
    return Markup(ngettext(singular, plural, count, **_escaped(fields)))


def _escaped(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: v if isinstance(v, Real) else escape(v) for name, v in fields.items()}


@cache
def templates(*more: str) -> jinja2.Environment:
    """The templates of the report, and those of any `more` packages, which may use them."""
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(
            [jinja2.PackageLoader(name) for name in (*more, "analyzer.report.site")]
        ),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "points": figures.points,
        "percent": figures.percent,
        "bare_percent": figures.bare_percent,
        "signed_percent": figures.signed_percent,
        "odds": figures.odds,
        "number": partial(figure, form=",.10g"),
        "verdict": figures.verdict,
    }
    environment.globals |= {
        "span": figures.span,
        "points_span": figures.points_span,
        "points_margin": figures.points_margin,
        "share_span": figures.share_span,
        "whole_share_span": figures.whole_share_span,
    }
    environment.globals |= {"_": _markup, "ngettext": _counted_markup}
    environment.globals |= {"budget_words": budget_words, "player_words": player_words}
    environment.globals |= {"term": term, "language": current}
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.tests["known"] = pd.notna
    return environment
