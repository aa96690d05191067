"""The kind `heal`: first aid from someone else, `hours` after the injury, or hours of recovery."""

from typing import Annotated, Literal

from msgspec import Meta

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.combat.attack.calculator import bare_victim
from ep_rules.eclipse_phase.core.circumstances import Circumstances, Modifier
from ep_rules.eclipse_phase.core.moxie import Spend
from ep_rules.eclipse_phase.model.character import Body
from ep_rules.eclipse_phase.model.durations import HOUR
from ep_rules.eclipse_phase.recovery.healing import Surroundings
from ep_rules.eclipse_phase.recovery.pass_time import PassTime
from ep_rules.eclipse_phase.recovery.treat import Treat
from ep_rules.phrases import Refusal

from .deed import Played, certain
from .side import Side, character_for
from .supplied import D100, Faces, numbered

TREATMENTS = ("first_aid", "surgery")


class Inputs(Record, frozen=True):
    method: Literal["first_aid", "surgery", "none", "biomods", "nanobandage", "medichines"]
    damage: Amount = 0
    wounds: Amount = 0
    skill: Amount = 0
    base: Amount = 0
    flat: bool = False
    modifiers: tuple[int, ...] = ()
    moxie: Spend | None = None
    conditions: Surroundings = "normal"
    hours: Annotated[float, Meta(ge=0)] = 0


class Rolls(Record, frozen=True):
    roll: D100 = None
    healing: Faces = ()


def run(inputs, rolls, profile_name):
    treated, seconds = inputs.method in TREATMENTS, round(inputs.hours * HOUR)
    care = {"injured_for": seconds} if treated else {"care": inputs.method}
    body = Body(inputs.damage, inputs.wounds, **care)
    patient = bare_victim(999, 0, 0, body)
    if treated:
        action = Treat(
            inputs.method,
            "custom_main",
            circumstances=Circumstances(modifiers=tuple(map(Modifier, inputs.modifiers))),
            ignore_modifiers=inputs.moxie == "ignore_modifiers",
        )
        key, cast = "target0", (character_for(Side(inputs.skill or inputs.base)), patient)
    else:
        action = PassTime(seconds, inputs.conditions, inputs.flat)
        key, cast = "actor0", (patient,)
    faces = {"actor0.roll": rolls.roll} | numbered(f"{key}.healing", rolls.healing)

    def play(high):
        answers = {"actor0.roll": inputs.moxie}
        played = Played(action, profile_name, *cast, faces=faces, high=high, answers=answers)
        left = {ill: getattr(body, ill) + played.added(key, ill) for ill in ("damage", "wounds")}
        return played.test("actor0.roll") | left

    try:
        return certain(play)
    except Refusal as refusal:
        if refusal.code not in ("unhurt", "already_treated"):
            raise
        return {"damage": inputs.damage, "wounds": inputs.wounds}
