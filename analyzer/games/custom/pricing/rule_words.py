"""Actions, abilities, pools and terrain in words, as a player needs them."""

import re
from collections.abc import Iterator

from analyzer.games.custom.data.abilities import Ability
from analyzer.games.custom.data.actions import Action
from analyzer.games.custom.data.effects import Payment
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.names import as_name
from analyzer.games.custom.data.schema import Pool, Terrain
from analyzer.games.custom.data.vocabulary import SIDE, Period
from analyzer.language import _, figure, ngettext, term
from analyzer.ruleset.model.schema import Text


def common_rules_of(loaded: Loaded) -> Iterator[tuple[str, str]]:
    """Yield the name and the words of each thing that holds for every roster."""
    rules = loaded.ruleset
    for action in loaded.system.actions:
        if not action.ability:  # a rule tells its own
            terms = _sentence(_terms_of(loaded, action))
            yield _capital(str(action.name)), f"{terms} {action.written.text or ''}".strip()
    for id, pool in rules.pools.items():
        yield _capital(str(pool.name or id)), _pool_words(pool)
    if any(squad.carries for squad in loaded.squads.values()):
        yield _("Transports"), _transport_words(loaded)
    for rule in loaded.system.rules:
        if text := ability_text(loaded, rule):
            yield _capital(str(rule.name)), text
    for id, kind in rules.terrain.items():
        if terms := _sentence(_terrain_terms(loaded, kind)):
            yield _capital(str(kind.name or id)), terms


def _transport_words(loaded: Loaded) -> str:
    transport = loaded.ruleset.transport
    words = [
        _(
            "A unit may start aboard, or get in as its turn ends if it is within {distance:g} and "
            "has not attacked. It gets out within {distance:g} as its turn begins, or when the "
            "transport is destroyed.",
            distance=transport.within,
        )
    ]
    if transport.cost:
        cost = ngettext("{n} action", "{n} actions", transport.cost)
        words.append(_("Getting out takes {cost}.", cost=cost))
    if (
        re.fullmatch(r"(not |не )?[^\W\d]\w*", transport.seats)
        and transport.seats not in loaded.ruleset.stats.model
    ):
        words.append(
            _("Riding is {condition}.", condition=condition_words(loaded, transport.seats))
        )
    elif transport.seats != "1":
        words.append(_("A model's seats: {formula}.", formula=transport.seats))
    return " ".join(words)


def ability_text(loaded: Loaded, ability: Ability) -> str:
    parts = [str(ability.text or "")]
    shared = ability.actions[0].shared_payment if ability.actions else None
    if shared and len(ability.actions) > 1:
        parts.append(_("Its actions share {uses}.", uses=_uses_words(shared)))
        shared = None
    for action in ability.actions:
        terms = _terms_of(loaded, action) + ([_uses_words(shared)] if shared else [])
        words = f"{action.name} ({', '.join(terms)})"
        parts.append(f"{words}: {action.written.text}" if action.written.text else f"{words}.")
    text = " ".join(parts).strip()
    if not ability.modelled:
        text += _(" (Not modelled.)")
    return text


def condition_words(loaded: Loaded, written: str) -> str:
    """Return an `if` in words where it asks about one thing, and otherwise as it is written."""
    if simple := re.fullmatch(r"(not |не )?(\w+)(?: ?> ?0)?", written.strip()):
        is_denied, name = simple.groups()
        rules = loaded.ruleset
        if name == "moved":
            return _("only if it has not moved") if is_denied else _("only after a move")
        if name in rules.counters:
            counter = _name_of(loaded, name)
            if is_denied:
                return _("only without {counter}", counter=counter)
            return _("only with {counter}", counter=counter)
        kinds = {as_name(tag): term("tag", tag) for tag in rules.tags}
        kinds |= {as_name(id): str(a.name or id) for id, a in rules.abilities.items()}
        if name in kinds:
            if is_denied:
                return _("not for {kind}", kind=kinds[name])
            return _("only for {kind}", kind=kinds[name])
    return _("only if {condition}", condition=written)


def _terms_of(loaded: Loaded, action: Action) -> list[str]:
    """Return what an action takes, what it does, whom it is for, and when it is allowed."""
    written = action.written
    terms = [ngettext("{n} action", "{n} actions", written.cost) if written.cost else _("free")]
    if written.move is not None and action.move is not None:
        terms.append(_move_words(written.move, written.charge))
    attacks = {"ranged": _("shoots"), "melee": _("fights in melee"), "any": _("attacks")}
    if written.attack:
        terms.append(attacks[written.attack])
    if written.target == "friend":
        terms.append(_("a friend within {distance:g}", distance=action.within))
    elif written.target == "enemy":
        terms.append(_("an enemy within {distance:g}", distance=action.within))
    for what, amount in written.add.items():
        sign = "" if amount.startswith(("-", "+")) else "+"
        terms.append(f"{_name_of(loaded, what)} {sign}{amount}")
    for what, amount in written.spend.items():
        terms.append(_("spends {amount} {what}", amount=amount, what=_name_of(loaded, what)))
    if written.condition:
        terms.append(condition_words(loaded, written.condition))
    if written.engaged in ("only", "never"):
        terms.append(_("only in melee") if written.engaged == "only" else _("not in melee"))
    if written.most:
        terms.append(ngettext("{n} use a turn", "{n} uses a turn", written.most))
    if action.payment and action.payment.uses:
        terms.append(_uses_words(action.payment))
    return terms


def _move_words(written: str, is_a_charge: bool) -> str:
    distance = re.sub(r"\bmove\b", _("its move"), written).replace("*", "×")
    if is_a_charge:
        return _("charges up to {distance}", distance=distance)
    return _("goes up to {distance}", distance=distance)


def _uses_words(payment: Payment) -> str:
    if payment.per == Period.BATTLE:
        return ngettext("{n} use a battle", "{n} uses a battle", payment.uses)
    if payment.per == Period.ROUND:
        return ngettext("{n} use a round", "{n} uses a round", payment.uses)
    return ngettext("{n} use a turn", "{n} uses a turn", payment.uses)


def _pool_words(pool: Pool) -> str:
    terms = [_("a side starts with {n}", n=pool.start)]
    if pool.each_round:
        terms.append(_("gains {n} each round", n=pool.each_round))
    if "most" in pool.model_fields_set:
        terms.append(_("holds at most {n}", n=pool.most))
    return _sentence(terms)


def _terrain_terms(loaded: Loaded, kind: Terrain) -> list[str]:
    terms = [_("gives cover")] if kind.cover else []
    if kind.slow:
        slow = _number_words(kind.slow)
        if either := re.fullmatch(r"if\((\w+), ?([\d.]+), ?([\d.]+)\)", kind.slow):
            test, then, otherwise = either.groups()
            exception = f"{_number_words(then)} {condition_words(loaded, test)}"
            slow = f"{_number_words(otherwise)} ({exception})"
        terms.append(_("each step through it counts for {slow}", slow=slow))
    return terms


def _number_words(written: str) -> str:
    return figure(float(written), "g") if re.fullmatch(r"\d+\.\d+", written) else written


def _name_of(loaded: Loaded, written: str) -> Text | str:
    """Return the name of a counter or a pool, or else its id."""
    rules, id = loaded.ruleset, written.removeprefix(SIDE)
    declared = rules.counters.get(id) or rules.pools.get(id)
    return declared.name if declared and declared.name else id


def _sentence(terms: list[str]) -> str:
    return f"{_capital(', '.join(terms))}." if terms else ""


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
