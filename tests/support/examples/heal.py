"""The kind `heal`: first aid from someone else, or hours of recovery."""

from typing import Annotated, Literal

from msgspec import Meta

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.actions.pass_time import PassTime
from ep_rules.eclipse_phase.actions.treat import Treat
from ep_rules.eclipse_phase.attack_calculator import bare_victim
from ep_rules.eclipse_phase.character import Body
from ep_rules.eclipse_phase.circumstances import Circumstances, Modifier
from ep_rules.eclipse_phase.durations import HOUR
from ep_rules.eclipse_phase.healing import Surroundings
from ep_rules.eclipse_phase.moxie import Spend

from .deed import Played, certain
from .side import Side, character_for
from .supplied import D100, Faces, numbered

TREATMENTS = ("first_aid", "surgery")


class Inputs(Record, frozen=True):
    method: Literal["first_aid", "surgery", "none", "biomods", "nanobandage", "medichines"]
    damage: Amount = 0
    wounds: Amount = 0
    skill: Amount = 0
    modifiers: tuple[int, ...] = ()
    moxie: Spend | None = None
    conditions: Surroundings = "normal"
    hours: Annotated[float, Meta(ge=0)] = 0


class Rolls(Record, frozen=True):
    roll: D100 = None
    healing: Faces = ()


def run(inputs, rolls, profile_name):
    treated = inputs.method in TREATMENTS
    body = Body(inputs.damage, inputs.wounds, "own" if treated else inputs.method)
    patient = bare_victim(999, 0, 0, body)
    if treated:
        action = Treat(
            inputs.method,
            "custom_main",
            circumstances=Circumstances(modifiers=tuple(map(Modifier, inputs.modifiers))),
            ignore_modifiers=inputs.moxie == "ignore_modifiers",
        )
        key, cast = "target0", (character_for(Side(inputs.skill)), patient)
    else:
        action = PassTime(round(inputs.hours * HOUR), inputs.conditions)
        key, cast = "actor0", (patient,)
    faces = {"actor0.roll": rolls.roll} | numbered(f"{key}.healing", rolls.healing)

    def play(high):
        answers = {"actor0.roll": inputs.moxie}
        played = Played(action, profile_name, *cast, faces=faces, high=high, answers=answers)
        left = {ill: getattr(body, ill) + played.added(key, ill) for ill in ("damage", "wounds")}
        return played.test("actor0.roll") | left

    return certain(play)
