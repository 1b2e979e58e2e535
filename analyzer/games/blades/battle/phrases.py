"""The words that a log has for each kind of test, exit, move and order."""

from analyzer.games.blades.battle.log import Exit, MoveKind, Test
from analyzer.games.blades.battle.state import Act
from analyzer.games.blades.data.profiles import Stats
from analyzer.games.blades.data.vocabulary import Shock, Stat
from analyzer.language import _, mark_for_translation

TEST_PHRASES = {
    Test.ACTIVATION: mark_for_translation("activates"),
    Test.MORALE: mark_for_translation("tests morale"),
    Test.TERROR: mark_for_translation("dares to charge"),
    Test.TRANSFIX: mark_for_translation("resists"),
    Test.HAZARD: mark_for_translation("enters deadly terrain"),
    Test.TRAP_SETTING: mark_for_translation("works on it"),
    Test.TRAP_CROSSING: mark_for_translation("steps into a trap"),
    Test.RETURN: mark_for_translation("tries to return from the dead"),
    Test.TAILSLAP: mark_for_translation("swings its tail"),
    Test.GREED: mark_for_translation("resists the loot"),
}
BONUS_PHRASES = {
    Test.ACTIVATION: mark_for_translation("to activation"),
    Test.MORALE: mark_for_translation("to morale"),
    Test.HAZARD: mark_for_translation("protection"),
}
SHOCK_PHRASES = {
    Shock.GRUESOME: mark_for_translation("a gruesome kill"),
    Shock.TERROR: mark_for_translation("a charge by Terror"),
    Shock.LEADER: mark_for_translation("the loss of a leader"),
    Shock.HALF: mark_for_translation("falling to half strength"),
}
EXIT_PHRASES = {
    Exit.KILLED: mark_for_translation("is killed"),
    Exit.GRUESOME: mark_for_translation("is killed gruesomely"),
    Exit.NO_QUALITY: mark_for_translation("dies, with no Quality left"),
    Exit.TERRAIN: mark_for_translation("dies there"),
    Exit.EXECUTED: mark_for_translation("is killed by its Evil leader"),
    Exit.ROUTED: mark_for_translation("flees the battle"),
    Exit.OFF_THE_EDGE: mark_for_translation("runs off the table"),
    Exit.ONLY_ANIMALS: mark_for_translation("leaves: only animals are left"),
}
MOVE_PHRASES = {
    MoveKind.WALKS: mark_for_translation("moves"),
    MoveKind.FLEES: mark_for_translation("flees"),
    MoveKind.RECOILS: mark_for_translation("recoils"),
    MoveKind.FILLS_GAP: mark_for_translation("fills the gap in its swarm, for free:"),
}
POTION_NAMES: dict[int, str] = {
    Stat.BREATH: mark_for_translation("fire breath"),
    Stat.VENOM: mark_for_translation("poison"),
    Stat.MIGHT: mark_for_translation("might"),
}


def order_phrase(act: Act, actions: int, whom: str, potion: int, stats: Stats) -> str:
    """What the log says of an order, after the model's name. A plain move has no phrase.

    `whom` names the target, `potion` is the stat of a potion that is sipped or swallowed, and
    `stats` are the acting model's.
    """
    match act:
        case Act.MOVE if actions > 1:
            return _("disengages")
        case Act.STAND if stats[Stat.SWARM] > 0:
            return _("rallies")
        case Act.STAND:
            return _("stands up")
        case Act.BREAK_FREE:
            return _("breaks free")
        case Act.STRIKE if actions > 1:
            return _("strikes a power blow at {whom}", whom=whom)
        case Act.STRIKE:
            return _("strikes {whom}", whom=whom)
        case Act.SHOOT if actions > 1:
            return _("takes an aimed shot at {whom}", whom=whom)
        case Act.SHOOT:
            return _("shoots at {whom}", whom=whom)
        case Act.CAST:
            return _("casts a spell of power {power} at {whom}", power=actions, whom=whom)
        case Act.TRANSFIX if stats[Stat.CASTS] <= 0:
            return _("tries to entangle {whom}", whom=whom)
        case Act.TRANSFIX:
            return _("casts a transfix of power {power} on {whom}", power=actions, whom=whom)
        case Act.HEAL:
            return _("tends {whom}", whom=whom)
        case Act.RAISE:
            return _("raises {whom}", whom=whom)
        case Act.BREATHE:
            return _("breathes fire at {whom} (a placeholder effect)", whom=whom)
        case Act.SIP:
            return _("takes its potion of {potion} into its mouth", potion=_(POTION_NAMES[potion]))
        case Act.SWALLOW if potion == Stat.MIGHT:
            return _("swallows it (a placeholder effect)")
        case Act.SWALLOW:
            return _("spits poison at {whom} (a placeholder effect)", whom=whom)
        case Act.SMASH:
            return _("smashes its poison on {whom} (a placeholder effect)", whom=whom)
        case Act.SET_TRAP:
            return _("sets a trap")
        case Act.DISARM:
            return _("removes a trap")
    return ""
