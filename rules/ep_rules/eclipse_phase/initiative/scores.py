"""Initiative scores (EP-INIT)."""

from ep_rules.phrases import say
from ep_rules.world_settings import WorldSettings

from ..core.health import wound_penalty, wounds_of
from ..core.stats import Figure, figure, initiative
from ..core.stress import trauma_penalty
from ..model.character import Character, Initiative
from ..model.tables import Profile

AMBUSH_STEPS = 3


def score(character: Character, rolled: Initiative, profile: Profile, *, wounds: bool) -> Figure:
    """EP-INIT-1, 2 and 5. Wounds are those of now, so one taken since the roll counts at once."""
    step, ambushed = (
        profile.initiative_step,
        rolled.ambushed or "ambushed" in character.condition_kinds,
    )
    result = (
        figure(say("figure.initiative"), initiative(character, profile).value)
        .plus(say("initiative.die", faces=profile.initiative_die), rolled.roll)
        .plus(say("status.ambushed"), -AMBUSH_STEPS * step if ambushed else 0)
    )
    hurt = wound_penalty(character, wounds_of(character))
    for penalty in (*hurt, trauma_penalty(character.traumas)) if wounds else ():
        result = result.plus(penalty.reason, penalty.value // 10 * step)
    return result


def current_roll(
    character: Character, settings: WorldSettings, combat: str, turn: int
) -> Initiative | None:
    """EP-INIT-1. A later turn's roll serves too, since the GM may have stepped back."""
    rolled = character.initiative
    if rolled.combat != combat:
        return None
    return rolled if settings.initiative == "once" or rolled.turn >= turn else None


def is_critical(rolled: Initiative, profile: Profile) -> bool:
    """EP-INIT-3: doubles on a d100, 99 excepted."""
    return profile.initiative_die == 100 and rolled.roll % 11 == 0 and rolled.roll != 99
