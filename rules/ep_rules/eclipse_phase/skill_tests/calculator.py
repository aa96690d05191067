"""Works out a test from plain numbers, with no sheet, for the command line."""

from ..core.checks import Check, TargetNumber
from ..core.circumstances import Circumstances
from ..core.target_numbers import action_target
from ..model.character import Character, Skill
from ..model.tables import Basis, Profile


def bare_target(base: int, declared: Circumstances, profile: Profile) -> TargetNumber:
    """The target number of an unhurt character whose skill is `base`."""
    character = Character(skills={"custom": Skill(override=base)})
    return action_target(character, Basis("custom"), declared, profile)


def summary(target: TargetNumber, check: Check | None) -> dict[str, int | bool]:
    """Return a test's result under the keys of `--json`. With no roll, only its target number."""
    result: dict[str, int | bool] = {"tn": target.value, "modifier": target.modifier}
    if check is not None:
        result |= {
            "roll": check.roll,
            "success": check.success,
            "critical": check.critical,
            "mos" if check.success else "mof": check.margin,
            "excellent": check.excellent,
            "severe": check.severe,
        }
    return result
