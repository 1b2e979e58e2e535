"""Where each value of a YAML text is written.

A *mark* is the parser's line and column. An *offset* is an index into the text.
"""

import bisect
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from analyzer.ruleset.files import LINE_END, plain_text
from analyzer.ruleset.model.numerals import plain_spaces
from analyzer.ruleset.yaml import parsing
from analyzer.ruleset.yaml.reading import key_name


@dataclass
class Span:
    """Where one value is written, as the parser's events."""

    event: Any  # the value's first event
    last_event: Any  # its last event that stands for any text
    key: "Span | None" = None  # its key, if it is in a mapping
    name: str = ""  # that key in its usual spelling
    members: list["Span"] = field(default_factory=list)  # a list's items, or a mapping's values
    entries: dict[str, "Span"] = field(default_factory=dict)  # a mapping's values, by key

    @property
    def start_mark(self) -> Any:
        """The mark of the value's key, or of the value itself if it has no key."""
        return (self.key or self).event.start_mark

    @property
    def is_alias(self) -> bool:
        return isinstance(self.event, parsing.ALIAS)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.event, parsing.MAPPING)

    @property
    def is_collection(self) -> bool:
        return isinstance(self.event, parsing.COLLECTION)

    @property
    def is_block(self) -> bool:
        """Whether the value is a list or mapping that is written without brackets."""
        return self.is_collection and not self.event.flow_style

    @property
    def own_anchor(self) -> str | None:
        """The anchor that the value defines. An alias only uses one."""
        return None if self.is_alias else self.event.anchor


class Outline:
    """A YAML text, with the span of its top-level mapping as `root`."""

    def __init__(self, text: str) -> None:
        self.text = text
        line_ends = list(LINE_END.finditer(text))
        self.line_end = line_ends[0][0] if line_ends else "\n"  # as this text writes it
        self._line_starts = [0, *(end.end() for end in line_ends), len(text)]
        self.root = parsing.parsed(plain_text(text).rstrip("\0"), _first_mapping)

    def offset(self, mark: Any) -> int:
        start = self._line_starts[mark.line]
        line = self.text[start : self._line_starts[mark.line + 1]]
        if line.isascii():
            return int(start + mark.column)

        # The parser saw the text without its invisible characters, so its columns may be short.
        def column_after(length: int) -> int:
            return len(plain_spaces(line[:length]))

        first_too_long = bisect.bisect_right(range(len(line) + 1), mark.column, key=column_after)
        return int(start + first_too_long - 1)

    def start_of_line(self, span: Span) -> int:
        """The offset of the line on which a value, or its key, starts."""
        return int(self._line_starts[span.start_mark.line])

    def text_before(self, span: Span) -> str:
        """What stands on the line before a value, or before its key."""
        return self.text[self.start_of_line(span) : self.offset(span.start_mark)]

    def end_of_line(self, offset: int) -> int:
        """The offset at which the line that holds `offset` ends, before its line break."""
        line_end = LINE_END.search(self.text, offset)
        return line_end.start() if line_end else len(self.text)

    def end_of_last_line(self, span: Span) -> int:
        """The offset at which a value's last line ends, after any comment on that line."""
        up_to_value_end = self.text[: self.offset(span.last_event.end_mark)].rstrip()
        return self.end_of_line(len(up_to_value_end))

    def start_of_next_line(self, span: Span) -> int:
        """The offset of the line after a value's last, or the end of the text."""
        next_line = bisect.bisect(self._line_starts[:-1], self.end_of_last_line(span))
        return self._line_starts[next_line]

    def has_own_lines(self, span: Span, members: Sequence[Span] = ()) -> bool:
        """Whether a value is a block in which these members, or all, begin lines of their own."""
        if not span.is_block:
            return False
        lead = r" *" if span.is_mapping else r" *- +"
        return all(
            re.fullmatch(lead, self.text_before(member)) for member in members or span.members
        )

    def comments(self, span: Span, start: int, end: int) -> list[str]:
        """The comments between two offsets round a span. A # inside a value is no comment."""
        comments = []
        for scalar in _scalar_events(span):
            comments += comments_in(self.text[start : self.offset(scalar.start_mark)])
            start = self.offset(scalar.end_mark)
        return comments + comments_in(self.text[start:end])


def comments_in(text: str) -> list[str]:
    return re.findall(r"#[^\r\n]*", text)


def _first_mapping(stream: Iterator[Any]) -> Span:
    first = next(event for event in stream if isinstance(event, parsing.MAPPING))
    return _read_span(first, stream)


def _read_span(event: Any, stream: Iterator[Any], own_key: str | None = None) -> Span:
    """The span of the value that starts with `event`. The rest of it is taken from the stream."""
    span = Span(event, last_event=event)
    if not span.is_collection:
        return span
    next_event = next(stream)
    while not isinstance(next_event, parsing.END):
        if span.is_mapping:
            key = _read_span(next_event, stream)
            name = key_name(getattr(next_event, "value", ""), own_key)
            member = _read_span(next(stream), stream, name)
            member.key = key
            member.name = name
            span.entries[name] = member
        else:
            member = _read_span(next_event, stream)
        span.members.append(member)
        next_event = next(stream)
    if span.is_block:  # no bracket closes it
        span.last_event = span.members[-1].last_event
    else:
        span.last_event = next_event
    return span


def _scalar_events(span: Span) -> Iterator[Any]:
    """The event of each key and single value in a span, in the order of the text."""
    if isinstance(span.event, parsing.SCALAR):
        yield span.event
    for member in span.members:
        if member.key:
            yield from _scalar_events(member.key)
        yield from _scalar_events(member)
