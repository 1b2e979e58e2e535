"""What the tables of damage need of a game: its attacks, its targets, and their blows."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from analyzer.games.attacks import Attack, Blow, Odds, Target
from analyzer.games.blow_by_blow import BlowByBlow
from analyzer.language import _
from analyzer.skirmish.matchups import Numbers

# The attacks of a turn. Each has one form for every target in a queue: `[n][k]` is the nth
# attack, as it is made if it lands on the kth target.
Turn = Sequence[Sequence[Attack]]


@dataclass(frozen=True)
class DamageWords:
    """How the charts of damage are labelled."""

    unit: str  # such as "Damage a turn"
    defence: str  # what `Damage.dummies` differ in
    caption: str


@dataclass(frozen=True)
class Trials:
    """The usual number of rolls, in a game whose attacks are too slow for the default."""

    alone: int  # for an attack or a rule that is asked about by itself
    in_table: int  # for each attack in a table of damage


class Damage(ABC):
    words: DamageWords
    distances: Sequence[float]  # at which to chart damage
    trials: Trials | None = None
    has_single_blows = True  # so that a turn can be put together from its attacks' tallies
    has_charges = False  # a melee begins only by one, and the odds can play it
    formulas: Mapping[str, str] = {}  # the steps of the game's attack, if its file gives them

    @abstractmethod
    def attacks(self, distance: float | None, rosters: Iterable[str]) -> list[Attack]:
        """These rosters' attacks: all that reach a distance, or each as it is usually made."""

    @abstractmethod
    def targets(self, rosters: Iterable[str]) -> list[Target]:
        """A target for each kind of model in these rosters."""

    @abstractmethod
    def dummies(self) -> list[Target]:
        """Plain targets of rising defence, each named by its defence."""

    @abstractmethod
    def blows(self, attack: Attack, targets: Sequence[Target]) -> list[Blow]:
        """What an attack does to each target, at full health."""

    def worths(self, attack: Attack, targets: Sequence[Target]) -> Numbers | None:
        """How a battle rates an attack on each target, or None if it goes by the mean damage."""
        return None

    def queue_of(self, army: Sequence[tuple[str, int]]) -> list[Target]:
        """The targets in an army of (roster, copies), in the order that they are hit."""
        queue = []
        for roster, copies in army:
            for target in self.targets([roster]):
                queue.append(replace(target, count=target.count * copies))
        return queue

    def unit_attack(self, turn: Turn, queue: Sequence[Target]) -> Odds:
        """The wounds that a queue of targets loses to a turn of attacks."""
        blows = []
        for forms in turn:
            pairs = zip(forms, queue, strict=True)
            blows.append([self.blows(attack, [target])[0] for attack, target in pairs])
        return BlowByBlow(blows, queue)

    def army_attack(
        self,
        attackers: Sequence[tuple[str, Turn]],
        defenders: Sequence[tuple[str, int]],
        charges: bool = False,
    ) -> tuple[Odds, list[str]]:
        """The wounds that the defenders' queue loses, and the rules that are left out of that.

        `attackers` has a roster and its turn for each copy. `defenders` are (roster, copies).
        Whether the attackers have made `charges` matters only in a game that `has_charges`.
        """
        queue = self.queue_of(defenders)
        whole_turn = [forms for _roster, turn in attackers for forms in turn]
        left_out: list[str] = []
        for forms in whole_turn:
            for attack in forms:
                left_out += attack.left_out
        for target in queue:
            left_out += [_("the target's {ability}", ability=name) for name in target.left_out]
        return self.unit_attack(whole_turn, queue), left_out
