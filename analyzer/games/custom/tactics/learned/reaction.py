"""Whether `learned` uses an optional effect."""

from analyzer.compiled import routine
from analyzer.compiled.copying import clear_record
from analyzer.games.custom.battle.rules.payments import uses_left
from analyzer.games.custom.battle.state import Battle
from analyzer.games.custom.tactics.learned.context import open_choice
from analyzer.games.custom.tactics.learned.features import Kind
from analyzer.games.custom.tactics.learned.position import close_choice
from analyzer.games.custom.tactics.measures import style_of
from analyzer.skirmish.learning.choosing import add_option, best_option, rate_options, squash

_CLEAR_CASE = 0.3  # the score of an effect that costs nothing, against declining it
_ACCEPT = 1


@routine
def accepts_option(battle: Battle, i: int, p: int, gain: float, price: float) -> bool:
    """Return whether unit i uses its payment p, which has that gain above 0 and that price."""
    mind, scene, features = battle.mind, battle.scene, battle.scene.reaction
    open_choice(battle, Kind.REACTION, battle.position.units[i].side, i)
    clear_record(features)
    add_option(mind, features, 0.0)
    features.accepts = 1.0
    features.gain, features.price = squash(4 * gain / scene.scale), squash(4 * price / scene.scale)
    features.gain_for_price = (gain - price) / (gain + abs(price))
    features.has_few_uses = 1 / max(uses_left(battle, i, p), 1)
    features.changes_a_strike = battle.position.decision.is_for_strike
    features.is_in_own_turn = i == battle.position.progress.actor
    add_option(mind, features, _CLEAR_CASE * features.gain_for_price)
    rate_options(mind, style_of(battle, i).policy)
    k = best_option(mind)
    close_choice(battle, k)
    return k == _ACCEPT
