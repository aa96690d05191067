"""The kind `heal`: treatment by someone else, `hours` after the injury, or hours of recovery."""

from typing import Annotated, Literal

from msgspec import Meta

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.core.moxie import Spend
from ep_rules.eclipse_phase.model.character import Body
from ep_rules.eclipse_phase.model.durations import HOUR
from ep_rules.eclipse_phase.recovery.healing import Surroundings
from ep_rules.eclipse_phase.recovery.pass_time import PassTime
from ep_rules.eclipse_phase.recovery.treat import Treat
from ep_rules.phrases import Refusal

from ..card import Card
from ..scripted_dice import D100, Faces, numbered, whatever_is_missing
from .d100 import read_test
from .sheets import SKILL, Side, character, moxie_after, moxie_before


class HealExample(Record, frozen=True):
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

    def play(self, rolls, settings):
        seconds = round(self.hours * HOUR)
        if self.method in ("first_aid", "surgery"):
            return self._treat(rolls, settings, seconds)
        return self._rest(rolls, settings, seconds)

    def _treat(self, rolls, settings, seconds):
        healer = Side(self.skill or self.base, self.modifiers)
        patient = character(body=Body(self.damage, self.wounds, injured_for=seconds))
        action = Treat(
            self.method,
            SKILL,
            circumstances=healer.circumstances,
            ignore_modifiers=moxie_before(self.moxie),
        )

        def treat(dice):
            answers = {"actor0.roll": moxie_after(self.moxie)}
            try:
                card = Card(action, settings, dice, [healer.sheet()], [patient], answers=answers)
            except Refusal as refusal:
                if refusal.code not in ("unhurt", "already_treated"):
                    raise
                return _left(patient)
            return read_test(card, "actor0.roll") | _left(card.after("target0"))

        faces = {"actor0.roll": rolls.roll} | numbered("target0.healing", rolls.healing)
        return whatever_is_missing(treat, faces)

    def _rest(self, rolls, settings, seconds):
        patient = character(body=Body(self.damage, self.wounds, care=self.method))
        action = PassTime(max(1, seconds), self.conditions, self.flat)
        return whatever_is_missing(
            lambda dice: _left(Card(action, settings, dice, [patient]).after("actor0")),
            numbered("actor0.healing", rolls.healing),
        )


def _left(sheet):
    return {"damage": sheet.body.damage, "wounds": sheet.body.wounds}
