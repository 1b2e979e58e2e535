"""The dice of one line of a log: what each step rolled, and what it needed."""

from collections import defaultdict
from collections.abc import Sequence

from analyzer.dice.expressions import COMPARISONS
from analyzer.games.custom.battle.packing import Packed
from analyzer.language import _

_MOST_DICE_SHOWN = 40  # of one step


class Rolls:
    """Gathers rolls until they are told."""

    def __init__(self, packed: Packed, symbols: Sequence[str]) -> None:
        self._packed, self._symbols = packed, symbols
        self._faces: dict[int, list[int]] = defaultdict(list)  # by slot
        self._needs: dict[int, list[tuple[str, float]]] = defaultdict(list)

    def __bool__(self) -> bool:
        return bool(self._faces)

    def add(self, slot: int, face: int, sign: int) -> None:
        """Note a die, or what a step's dice were compared with. The arguments are a `Roll`'s."""
        if sign < 0:
            self._faces[slot].append(face)
        else:
            self._needs[slot].append((COMPARISONS[sign], face / 100))

    def clear(self) -> None:
        self._faces.clear()
        self._needs.clear()

    def words(self, is_a_test: bool) -> str:
        """Tell the rolls. A test, or a roll with `<`, is often written by what fails it."""
        parts = []
        for slot, faces in self._faces.items():
            shown = [self._face(slot, face) for face in faces[:_MOST_DICE_SHOWN]]
            if len(faces) > _MOST_DICE_SHOWN:
                shown.append("…")
            name = self._packed.step_names[slot].replace("_", " ") or _("roll")
            words = " ".join((name, *shown))
            needs = [] if slot in self._packed.symbol_slots else sorted(self._needs[slot])
            if needs and (is_a_test or needs[0][0] == "<"):
                against = ", ".join(dict.fromkeys(f"{number:g}" for _sign, number in needs))
                words = _("{rolls} (against {number})", rolls=words, number=against)
            elif needs:
                needed = ", ".join(dict.fromkeys(_need(*need) for need in needs))
                words = _("{rolls} (needs {need})", rolls=words, need=needed)
            parts.append(words)
        return "; ".join(parts)

    def _face(self, slot: int, face: int) -> str:
        if slot in self._packed.symbol_slots and 1 <= face <= len(self._symbols):
            return self._symbols[face - 1]
        return str(face)


def _need(sign: str, number: float) -> str:
    if sign == ">":
        return f"{number // 1 + 1:g}+"
    if sign == ">=":
        return f"{number:g}+"
    return _("{number:g} or less", number=number)
