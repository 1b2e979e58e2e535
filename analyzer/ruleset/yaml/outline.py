"""Where each value of a YAML text is written, and the splices that turn one value into another."""

import bisect
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from analyzer.ruleset.files import LINE_END, plain_text
from analyzer.ruleset.model.numerals import plain_spaces
from analyzer.ruleset.model.tree import ORDERED, is_same, node_of
from analyzer.ruleset.yaml import parsing
from analyzer.ruleset.yaml.dumping import block, block_item, flow
from analyzer.ruleset.yaml.reading import key_name

Splice = tuple[int, int, str]  # from, to, and what goes there

_OPENING = ("format", "game", "extends", "name")  # a new key reads better after these


def is_equal(found: Any, wanted: Any, key: str = "") -> bool:
    """Python's own test takes true for 1, and heeds no order of keys."""
    return bool(found == wanted) and is_same(node_of(found, ""), node_of(wanted, ""), key)


@dataclass
class _Span:
    """Where a value is written."""

    event: Any  # its first
    key: "_Span | None" = None
    members: list["_Span"] = field(default_factory=list)  # of a list, or the values of a mapping
    entries: dict[str, "_Span"] = field(default_factory=dict)
    name: str = ""  # of its key
    last: Any = None  # the last event that stands for any text


def _span(event: Any, stream: Iterator[Any], under: object = None) -> _Span:
    span = _Span(event, last=event)
    if not isinstance(event, parsing.COLLECTION):
        return span
    while not isinstance(inner := next(stream), parsing.END):
        member = _span(inner, stream)
        if isinstance(event, parsing.MAPPING):
            name = key_name(getattr(inner, "value", ""), under)
            key, member = member, _span(next(stream), stream, name)
            member.key, member.name, span.entries[name] = key, name, member
        span.members.append(member)
    span.last = inner if event.flow_style else span.members[-1].last
    return span


class Outline:
    def __init__(self, text: str) -> None:
        self.text = text
        ends = list(LINE_END.finditer(text))
        self.line_end = ends[0][0] if ends else "\n"
        self._line_starts = [0, *(end.end() for end in ends), len(text)]
        self.root = parsing.parsed(plain_text(text).rstrip("\0"), self._first_mapping)

    @staticmethod
    def _first_mapping(stream: Iterator[Any]) -> _Span:
        return _span(next(e for e in stream if isinstance(e, parsing.MAPPING)), stream)

    def at(self, mark: Any) -> int:
        """The parser saw the text without its invisible characters, so its columns may be short."""
        start, end = self._line_starts[mark.line], self._line_starts[mark.line + 1]
        line = self.text[start:end]
        if line.isascii():
            return int(start + mark.column)
        longest = bisect.bisect_right(
            range(len(line) + 1), mark.column, key=lambda n: len(plain_spaces(line[:n]))
        )
        return int(start + longest - 1)

    def splices(self, span: _Span, found: Any, wanted: Any) -> Iterator[Splice]:
        if is_equal(found, wanted, span.name):
            return
        both_mappings = isinstance(found, dict) and isinstance(wanted, dict)
        if isinstance(span.event, parsing.MAPPING) and both_mappings:
            yield from self._in_mapping(span, found, wanted)
        elif isinstance(span.event, parsing.ALIAS) and both_mappings:
            changed = {k: v for k, v in wanted.items() if k not in found or found[k] != v}
            merged = f"{{<<: *{span.event.anchor}, {flow(changed)[1:]}"
            yield self._replacement(span, merged if found.keys() <= wanted.keys() else flow(wanted))
        elif isinstance(wanted, list) and isinstance(found, list) and _pairs_up(span, wanted):
            for member, old, new in zip(span.members, found, wanted, strict=False):
                yield from self.splices(member, old, new)
        elif isinstance(wanted, list) and self._has_lines(span) and len(found) < len(wanted):
            dash = self._line_before(span.members[-1]).index("-")
            yield self._lines_after(span, block_item(wanted[len(found)], dash))
        elif isinstance(wanted, list) and self._has_lines(span) and _are_records(wanted):
            yield self._removal(span.members[_odd_one(found, wanted)])
        else:
            yield self._replacement(span, flow(wanted), wanted)

    def _in_mapping(
        self, span: _Span, found: dict[str, Any], wanted: dict[str, Any]
    ) -> Iterator[Splice]:
        dropped = found.keys() - wanted.keys()
        kept = [key for key in found if key in wanted]
        order = [key for key in wanted if key in found] if span.name in ORDERED else kept
        misplaced = [key for key, due in zip(kept, order, strict=True) if key != due][:1]
        if leaving := [key for key in span.entries if key in dropped or key in misplaced]:
            members = [span.entries[key] for key in leaving]
            if len(members) < len(span.members) and self._has_lines(span, members):
                yield from map(self._removal, members)
            else:
                yield self._replacement(span, flow(wanted))
            return
        rest = {key: value for key, value in wanted.items() if key not in span.entries}
        for key in wanted.keys() - rest.keys():
            yield from self.splices(span.entries[key], found[key], wanted[key])
        if dropped:  # it came in by a merge, and nothing can take it out again
            yield self._replacement(span.entries["<<"], flow(rest))
        elif added := {k: v for k, v in rest.items() if k not in found or found[k] != v}:
            is_record = all(isinstance(value, dict) for value in added.values())
            if span.name in ORDERED or (
                is_record and span.key and span.key.event.start_mark.column == 0
            ):
                yield self._in_order(span, added, wanted)
            else:
                yield self._addition(span, added)

    def _in_order(self, span: _Span, added: dict[str, Any], wanted: dict[str, Any]) -> Splice:
        """The new entries that come next, after the entry that they follow."""
        keys = list(wanted)
        first = keys.index(next(iter(added)))
        if not (self._has_lines(span) and first and keys[first - 1] in span.entries):
            if span.name in ORDERED and first:
                return self._replacement(span, flow(wanted))
            return self._addition(
                span, {keys[0]: wanted[keys[0]]} if span.name in ORDERED else added
            )
        run = {key: added[key] for key in itertools.takewhile(added.__contains__, keys[first:])}
        before = span.entries[keys[first - 1]]
        return self._lines_after(before, block(run, len(self._line_before(before))))

    def _line_before(self, member: _Span) -> str:
        mark = (member.key or member).event.start_mark
        return self.text[self._line_starts[mark.line] : self.at(mark)]

    def _has_lines(self, span: _Span, members: Sequence[_Span] = ()) -> bool:
        """Whether it is a block in which these members, or all, begin lines of their own."""
        if not isinstance(span.event, parsing.COLLECTION) or span.event.flow_style:
            return False
        lead = r" *" if isinstance(span.event, parsing.MAPPING) else r" *- +"
        return all(re.fullmatch(lead, self._line_before(each)) for each in members or span.members)

    def _end_of(self, span: _Span) -> int:
        """Of its last line, with any comment on that."""
        return self._line_end(len(self.text[: self.at(span.last.end_mark)].rstrip()))

    def _lines_after(self, span: _Span, lines: Iterable[str]) -> Splice:
        return self._end_of(span), self._end_of(span), "".join(f"\n{line}" for line in lines)

    def _removal(self, member: _Span) -> Splice:
        start = self._line_starts[(member.key or member).event.start_mark.line]
        return (
            start,
            self._line_starts[bisect.bisect(self._line_starts[:-1], self._end_of(member))],
            "",
        )

    def unaliased(self, splices: Sequence[Splice], found: Any) -> list[Splice]:
        """For each alias whose anchor these splices would take away, its value spelt out."""
        spans = list(_with_values(self.root, found))

        def covering(span: _Span) -> list[str]:
            return [new for a, b, new in splices if a <= self.at(span.event.start_mark) < b]

        lost = {
            span.event.anchor: value
            for span, value in spans
            if span.event.anchor and not isinstance(span.event, parsing.ALIAS)
            if any(f"&{span.event.anchor} " not in new for new in covering(span))
        }
        return [
            self._replacement(span, flow(lost[span.event.anchor]))
            for span, _value in spans
            if isinstance(span.event, parsing.ALIAS) and span.event.anchor in lost
            if not covering(span)
        ]

    def _replacement(self, span: _Span, new: str, value: Any = None) -> Splice:
        event = span.event
        start, end = self.at(event.start_mark), self.at(span.last.end_mark)
        if not isinstance(event, parsing.ALIAS) and event.anchor:
            new = f"&{event.anchor} {new}"
        is_block = isinstance(event, parsing.COLLECTION) and not event.flow_style
        comments = self.comments(span, start, end)
        column = (span.key or span).event.start_mark.column + 2
        if span.key and (is_block or start == end):  # it goes straight after the colon
            colon = self.text.index(":", self.at(span.key.last.end_mark)) + 1
            if start == end:
                if isinstance(value, dict) and value and column == 2:
                    return self._line_end(colon), self._line_end(colon), _below(value, column)
                return colon, colon, f" {new}"
            comments = [*comments_in(self.text[colon:start]), *comments]
            start, new = colon, f" {new}"
        end = start + len(self.text[start:end].rstrip())  # a block of text takes its line's end
        if decimals := re.compile(r"(?<=[0-9]),[0-9]+").match(self.text, end):  # `{points: 2,5}`
            end = decimals.end()
        if comments:
            new += "  " + "".join(f"{comment}\n{' ' * column}" for comment in comments)
        return start, end, new

    def _line_end(self, at: int) -> int:
        found = LINE_END.search(self.text, at)
        return found.start() if found else len(self.text)

    def comments(self, span: _Span, start: int, end: int) -> list[str]:
        """Those between `start` and `end`. A # inside a value is no comment."""
        comments = []
        for scalar in _scalars(span):
            comments += comments_in(self.text[start : self.at(scalar.start_mark)])
            start = self.at(scalar.end_mark)
        return comments + comments_in(self.text[start:end])

    def _addition(self, span: _Span, added: dict[str, Any]) -> Splice:
        if span.event.flow_style:
            at = self.at(span.event.end_mark)
            return at, at, flow(added)[1:-1] + (", " if span.entries else "")
        keys = [member.key.event for member in span.members if member.key]
        first = next((key for key in keys if key.value not in _OPENING), keys[-1])
        at, indent = self.at(first.start_mark), " " * first.start_mark.column
        return at, at, "".join(f"{line}\n{indent}" for line in _lines(added, not indent))


def _with_values(span: _Span, value: Any) -> Iterator[tuple[_Span, Any]]:
    yield span, value
    values = value if isinstance(value, list) else []
    for n, member in enumerate(span.members):
        inner = value.get(member.name) if isinstance(value, dict) else next(iter(values[n:]), None)
        yield from _with_values(member, inner)


def _odd_one(found: list[Any], wanted: list[Any]) -> int:
    """The item without which the list is most like the wanted one."""

    def likeness(a: Any, b: Any) -> int:
        both = isinstance(a, dict) and isinstance(b, dict)
        return sum(a[key] == b.get(key) for key in a) if both else int(a == b)

    return max(
        range(len(found)), key=lambda n: sum(map(likeness, found[:n] + found[n + 1 :], wanted))
    )


def _are_records(items: list[Any]) -> bool:
    """A record that is removed takes its own comments with it. A word leaves them."""
    return any(isinstance(item, dict) for item in items)


def _pairs_up(span: _Span, wanted: list[Any]) -> bool:
    return isinstance(span.event, parsing.COLLECTION) and len(span.members) == len(wanted)


def _scalars(span: _Span) -> Iterator[Any]:
    if isinstance(span.event, parsing.SCALAR):
        yield span.event
    for member in span.members:
        if member.key:
            yield from _scalars(member.key)
        yield from _scalars(member)


def comments_in(text: str) -> list[str]:
    return re.findall(r"#[^\r\n]*", text)


def _lines(entries: dict[str, Any], are_sections: bool) -> Iterator[str]:
    for key, value in entries.items():
        if are_sections and isinstance(value, dict) and value:
            yield from (f"{flow(key)}:", *block(value, 2))
        else:
            yield from block({key: value})


def _below(entries: dict[str, Any], column: int) -> str:
    return "".join(f"\n{line}" for line in block(entries, column))
