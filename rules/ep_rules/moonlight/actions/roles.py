"""Picks out an action's roller, opponent, vehicle, challenge or conflict, or refuses it."""

from typing import TypeVar

from ep_rules.action import ActionContext, Actor, Sheet
from ep_rules.phrases import Refusal

from ..challenges import ChallengeSheet
from ..conflicts import ConflictSheet
from ..sheets import MoonlightSheet, VehicleSheet
from .choices import PoolChoices

S = TypeVar("S", bound=Sheet)


def character(actor: Actor) -> MoonlightSheet:
    if not isinstance(actor.sheet, MoonlightSheet):
        raise Refusal("ml.not_a_character", who=actor.who)
    return actor.sheet


def sole_actor(context: ActionContext) -> Actor:
    if len(context.actors) > 1:
        raise Refusal("ml.one_leader")
    return context.actors[0]


def targeted(context: ActionContext, kind: type[S]) -> tuple[Actor, S] | None:
    """Return the target whose sheet is of this type, or None. Refuse if there are several."""
    found = [(actor, actor.sheet) for actor in context.targets if isinstance(actor.sheet, kind)]
    if len(found) > 1:
        raise Refusal("ml.one_target")
    return found[0] if found else None


def _required(context: ActionContext, kind: type[S], refusal: str) -> tuple[Actor, S]:
    if (found := targeted(context, kind)) is None:
        raise Refusal(refusal)
    return found


def opponent(context: ActionContext) -> Actor:
    return _required(context, MoonlightSheet, "ml.no_opponent")[0]


def challenge_in(context: ActionContext) -> tuple[Actor, ChallengeSheet]:
    return _required(context, ChallengeSheet, "ml.no_challenge")


def conflict_in(context: ActionContext) -> tuple[Actor, ConflictSheet]:
    return _required(context, ConflictSheet, "ml.no_conflict")


def vehicle_used(context: ActionContext, choices: PoolChoices) -> VehicleSheet | None:
    """Return the sheet of the vehicle in use, whose conditions affect the pool (ML-COND-6)."""
    if choices.vehicle is None:
        return None
    for each in context.targets:
        is_chosen = choices.vehicle in (each.who.uuid, each.who.token)
        if is_chosen and isinstance(each.sheet, VehicleSheet):
            return each.sheet
    raise Refusal("ml.no_vehicle")
