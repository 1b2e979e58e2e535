"""YAML text as a stream of events.

libyaml is many times as fast as a parser in Python, but knows only YAML 1.1. What it refuses,
such as an anchor in Russian, goes to ruamel.yaml, whose verdict stands.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import yaml
from ruamel.yaml import YAML, events

Result = TypeVar("Result")

# For `isinstance`: each kind of event, as the class of each of the two parsers.
DOCUMENT = yaml.DocumentStartEvent, events.DocumentStartEvent
ALIAS = yaml.AliasEvent, events.AliasEvent
SCALAR = yaml.ScalarEvent, events.ScalarEvent
MAPPING = yaml.MappingStartEvent, events.MappingStartEvent
COLLECTION = yaml.CollectionStartEvent, events.CollectionStartEvent
END = yaml.CollectionEndEvent, events.CollectionEndEvent


def parsed(text: str, build: Callable[[Iterator[Any]], Result]) -> Result:
    """What `build` makes of the events. A tab is a space, except where it indents a value."""
    if "\t" in text:
        text = "\n".join(map(_without_tabs, text.split("\n")))
    try:
        return build(yaml.parse(text, yaml.CSafeLoader))
    except (yaml.YAMLError, UnicodeError):
        return build(iter(YAML(typ="safe", pure=True).parse(text)))


def _without_tabs(line: str) -> str:
    """A line with spaces for its tabs, but for those that indent a value, which are an error."""
    content = line.lstrip(" \t")
    if not content or content.startswith("#"):
        return line.replace("\t", " ")
    return line.removesuffix(content) + content.replace("\t", " ")
