"""Filling in the HTML templates. Whatever a user wrote is escaped."""

import functools
from typing import Any

import jinja2
import pandas as pd

from analyzer.report import tables


def page(template: str, **values: Any) -> bytes:
    return _templates().get_template(template).render(**values).encode()


@functools.cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("analyzer.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"points": tables.points, "percent": tables.percent}
    environment.filters |= {"bound": tables.bound, "number": "{:,.10g}".format}
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.tests["known"] = pd.notna
    return environment
