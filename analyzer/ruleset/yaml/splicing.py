"""The splices that turn one value of a YAML text into another.

Throughout, `current` is the plain value that a span reads as, and `wanted` is what it should read
as. One pass need not get there: the editor makes the splices, reads the text, and asks again.
"""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from analyzer.ruleset.model.tree import ORDERED, is_same, node_of
from analyzer.ruleset.yaml.dumping import block, block_item, flow
from analyzer.ruleset.yaml.outline import Outline, Span, comments_in

_OPENING_KEYS = ("format", "game", "extends", "name")  # a new key reads better after these
_DECIMALS_AFTER_COMMA = re.compile(r"(?<=[0-9]),[0-9]+")
_INDENT = 2


class Splice(NamedTuple):
    """New text in place of what stands between two offsets."""

    start: int
    end: int
    text: str


def is_equal(current: Any, wanted: Any, key: str = "") -> bool:
    """Like `==`, but true is not 1, and the order of entries counts where it has a meaning."""
    return bool(current == wanted) and is_same(node_of(current, ""), node_of(wanted, ""), key)


class Splicer:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline

    def next_pass(self, current: Any, wanted: Any) -> list[Splice]:
        """The splices to make next in the whole text.

        If they would remove an anchor that is still in use, its aliases are spelt out first.
        """
        splices = list(self._splices(self._outline.root, current, wanted))
        if expansions := self._expand_orphaned_aliases(splices, current):
            return expansions
        return splices

    def _splices(self, span: Span, current: Any, wanted: Any) -> Iterator[Splice]:
        if is_equal(current, wanted, span.name):
            return
        both_mappings = isinstance(current, dict) and isinstance(wanted, dict)
        if both_mappings and span.is_mapping:
            yield from self._in_mapping(span, current, wanted)
        elif both_mappings and span.is_alias:
            yield self._override_alias(span, current, wanted)
        elif isinstance(wanted, list) and span.is_collection:
            yield from self._in_list(span, current, wanted)
        else:
            yield self._replace_value(span, wanted)

    def _override_alias(
        self, span: Span, current: dict[str, Any], wanted: dict[str, Any]
    ) -> Splice:
        """Turns `*name` into `{<<: *name, key: value}`, unless a key must go."""
        if current.keys() - wanted.keys():
            return self._replace_text(span, flow(wanted))
        overrides = flow(_changed_entries(current, wanted)).removeprefix("{")
        return self._replace_text(span, f"{{<<: *{span.event.anchor}, {overrides}")

    def _in_list(self, span: Span, current: Any, wanted: list[Any]) -> Iterator[Splice]:
        """Edits a list item by item. One of another length gains or loses one item a pass."""
        if isinstance(current, list) and len(span.members) == len(wanted):
            for member, old, new in zip(span.members, current, wanted, strict=False):
                yield from self._splices(member, old, new)
        elif not self._outline.has_own_lines(span):
            yield self._replace_value(span, wanted)
        elif len(current) < len(wanted):
            dash_column = self._outline.text_before(span.members[-1]).index("-")
            yield self._insert_after(span, block_item(wanted[len(current)], dash_column))
        elif any(isinstance(item, dict) for item in wanted):
            # A removed record takes its comments with it. A list of words keeps them all.
            yield self._remove(span.members[_surplus_index(current, wanted)])
        else:
            yield self._replace_value(span, wanted)

    def _in_mapping(
        self, span: Span, current: dict[str, Any], wanted: dict[str, Any]
    ) -> Iterator[Splice]:
        """Removes entries in one pass, and changes and adds entries in the next."""
        dropped = current.keys() - wanted.keys()
        misplaced = _first_misplaced(current, wanted) if span.name in ORDERED else None
        leaving = [
            member for key, member in span.entries.items() if key in dropped or key == misplaced
        ]
        if leaving:
            if len(leaving) < len(span.members) and self._outline.has_own_lines(span, leaving):
                yield from map(self._remove, leaving)
            else:
                yield self._replace_text(span, flow(wanted))
            return
        unwritten = {}  # what is new, or has come in by a merge with `<<`
        for key, value in wanted.items():
            if key in span.entries:
                yield from self._splices(span.entries[key], current[key], value)
            else:
                unwritten[key] = value
        if dropped:  # it came in by the merge, and nothing can take it out again
            yield self._replace_text(span.entries["<<"], flow(unwritten))
        elif added := _changed_entries(current, unwritten):
            yield self._add_entries(span, added, wanted)

    def _add_entries(self, span: Span, added: dict[str, Any], wanted: dict[str, Any]) -> Splice:
        """Adds entries in their wanted order where that matters, and otherwise near the top."""
        is_ordered = span.name in ORDERED
        is_section = span.key is not None and span.start_mark.column == 0
        are_records = all(isinstance(value, dict) for value in added.values())
        if not (is_ordered or (is_section and are_records)):
            return self._insert_near_top(span, added)
        keys = list(wanted)
        first = keys.index(next(iter(added)))
        if first > 0 and keys[first - 1] in span.entries and self._outline.has_own_lines(span):
            previous = span.entries[keys[first - 1]]
            next_keys = itertools.takewhile(lambda key: key in added, keys[first:])
            indent = len(self._outline.text_before(previous))
            return self._insert_after(
                previous, block({key: added[key] for key in next_keys}, indent)
            )
        if not is_ordered:
            return self._insert_near_top(span, added)
        if first == 0:
            return self._insert_near_top(span, {keys[0]: wanted[keys[0]]})
        return self._replace_text(span, flow(wanted))

    def _insert_near_top(self, span: Span, added: dict[str, Any]) -> Splice:
        """Adds entries at the start of a mapping, but in a block after its opening keys."""
        if not span.is_block:
            after_bracket = self._outline.offset(span.event.end_mark)
            text = flow(added)[1:-1]
            if span.entries:
                text += ", "
            return Splice(after_bracket, after_bracket, text)
        key_events = [member.key.event for member in span.members if member.key]
        later_keys = [event for event in key_events if event.value not in _OPENING_KEYS]
        next_key = later_keys[0] if later_keys else key_events[-1]
        offset = self._outline.offset(next_key.start_mark)
        indent = " " * next_key.start_mark.column
        lines = block(added) if indent else _top_level_lines(added)
        return Splice(offset, offset, "".join(f"{line}\n{indent}" for line in lines))

    def _insert_after(self, span: Span, lines: Iterable[str]) -> Splice:
        return _insertion_below(self._outline.end_of_last_line(span), lines)

    def _remove(self, member: Span) -> Splice:
        """Removes all the lines of an entry or an item."""
        outline = self._outline
        return Splice(outline.start_of_line(member), outline.start_of_next_line(member), "")

    def _replace_value(self, span: Span, value: Any) -> Splice:
        """Writes a value in flow style. Only an empty top-level section is filled as a block."""
        start, end = self._extent(span)
        if span.key and start == end and span.start_mark.column == 0:
            if isinstance(value, dict) and value:
                line_end = self._outline.end_of_line(self._after_colon(span.key))
                return _insertion_below(line_end, block(value, _INDENT))
        return self._replace_text(span, flow(value))

    def _replace_text(self, span: Span, new_text: str) -> Splice:
        """Replaces what a value is written as. Its anchor and the comments inside it are kept."""
        text = self._outline.text
        start, end = self._extent(span)
        if span.own_anchor:
            new_text = f"&{span.own_anchor} {new_text}"
        if span.key and start == end:  # nothing follows the colon yet
            after_colon = self._after_colon(span.key)
            return Splice(after_colon, after_colon, f" {new_text}")
        comments = self._outline.comments(span, start, end)
        if span.key and span.is_block:  # the new text moves up to its key's line
            after_colon = self._after_colon(span.key)
            comments = comments_in(text[after_colon:start]) + comments
            start = after_colon
            new_text = f" {new_text}"
        end = start + len(text[start:end].rstrip())  # a block of text includes its last line break
        if decimals := _DECIMALS_AFTER_COMMA.match(text, end):  # as in `{points: 2,5}`
            end = decimals.end()
        if comments:
            indent = " " * (span.start_mark.column + _INDENT)
            new_text += "  " + "".join(f"{comment}\n{indent}" for comment in comments)
        return Splice(start, end, new_text)

    def _extent(self, span: Span) -> tuple[int, int]:
        """The offsets at which a value, without its key, starts and ends."""
        outline = self._outline
        return outline.offset(span.event.start_mark), outline.offset(span.last_event.end_mark)

    def _after_colon(self, key: Span) -> int:
        return self._outline.text.index(":", self._outline.offset(key.last_event.end_mark)) + 1

    def _expand_orphaned_aliases(self, splices: Sequence[Splice], current: Any) -> list[Splice]:
        """For each alias whose anchor `splices` would remove, a splice that spells it out."""
        spans = list(_spans_with_values(self._outline.root, current))

        def splices_over(span: Span) -> list[Splice]:
            offset = self._outline.offset(span.event.start_mark)
            return [splice for splice in splices if splice.start <= offset < splice.end]

        lost_values = {}  # by anchor
        for span, value in spans:
            anchor = span.own_anchor
            if anchor and any(f"&{anchor} " not in splice.text for splice in splices_over(span)):
                lost_values[anchor] = value
        expansions = []
        for span, _value in spans:
            if span.is_alias and span.event.anchor in lost_values and not splices_over(span):
                expansions.append(self._replace_text(span, flow(lost_values[span.event.anchor])))
        return expansions


def _insertion_below(line_end: int, lines: Iterable[str]) -> Splice:
    return Splice(line_end, line_end, "".join(f"\n{line}" for line in lines))


def _changed_entries(current: dict[str, Any], wanted: dict[str, Any]) -> dict[str, Any]:
    """The entries of `wanted` that `current` lacks, or has with another value."""
    return {
        key: value for key, value in wanted.items() if key not in current or current[key] != value
    }


def _first_misplaced(current: dict[str, Any], wanted: dict[str, Any]) -> str | None:
    """The first key of `current` that is out of the wanted order, or None."""
    current_order = [key for key in current if key in wanted]
    wanted_order = [key for key in wanted if key in current]
    for key, wanted_key in zip(current_order, wanted_order, strict=True):
        if key != wanted_key:
            return key
    return None


def _spans_with_values(span: Span, value: Any) -> Iterator[tuple[Span, Any]]:
    """A span and every span inside it, each with its plain value, or None if that is not known."""
    yield span, value
    for i, member in enumerate(span.members):
        if isinstance(value, dict):
            member_value = value.get(member.name)
        elif isinstance(value, list) and i < len(value):
            member_value = value[i]
        else:
            member_value = None
        yield from _spans_with_values(member, member_value)


def _surplus_index(current: list[Any], wanted: list[Any]) -> int:
    """The index of the item without which the list is most like the wanted one."""

    def likeness_without(i: int) -> int:
        return sum(map(_likeness, current[:i] + current[i + 1 :], wanted))

    return max(range(len(current)), key=likeness_without)


def _likeness(a: Any, b: Any) -> int:
    """The number of values in which two items agree."""
    if isinstance(a, dict) and isinstance(b, dict):
        return sum(a[key] == b.get(key) for key in a)
    return int(a == b)


def _top_level_lines(entries: dict[str, Any]) -> Iterator[str]:
    """The lines of new top-level keys. A section is always a block, however small."""
    for key, value in entries.items():
        if isinstance(value, dict) and value:
            yield f"{flow(key)}:"
            yield from block(value, _INDENT)
        else:
            yield from block({key: value})
