"""The ops `condition` and `condition_events`."""

from typing import Literal

from ep_rules.moonlight.actions.choices import LeaderChoices
from ep_rules.moonlight.actions.conditions import Inflict, Recover
from ep_rules.moonlight.names import skill_key
from ep_rules.moonlight.sheets import MoonlightSheet, VehicleSheet
from ep_rules.moonlight.tables import SKILLS, tables
from ep_rules.moonlight_settings import MOST_POOL
from ep_rules.phrases import Refusal
from ep_rules.world_settings import WorldSettings

from ..compare import ExampleFailed
from .op import SKILL, Count, Op, character, highest_faces, lowest_faces, read_difficulty, read_pool


class _OnTrack(Op, frozen=True, kw_only=True):
    track: str
    condition: str
    n: Count = 0

    @property
    def key(self):
        return f"{self.track}-{self.condition}"

    def healthy(self):
        if self.key not in tables(self.settings).conditions:
            raise ExampleFailed(f"The track {self.track!r} has no condition {self.condition!r}.")
        return VehicleSheet() if self.track == "vehicle" else MoonlightSheet()

    def inflicted(self, patient):
        return self.click(Inflict(self.key, max(1, self.n)), [patient]).after("actor0")

    def shown(self, patient):
        """The condition's name and penalty as the patient's sheet lists them, or None twice."""
        rows = patient.derive(WorldSettings(moonlight=self.settings)).conditions
        return next(((_name(row.name), row.penalty) for row in rows), (None, None))


def _name(phrase):
    """The key of one of the book's names, or else the table's own text."""
    if phrase.key.startswith("ml.name."):
        return phrase.key.removeprefix("ml.name.")
    return phrase.slots.get("text", "")


class Condition(_OnTrack, frozen=True, kw_only=True):
    aggravated: bool = False

    def play(self):
        patient = self.inflicted(self.healthy())
        if self.aggravated:
            patient = self.inflicted(patient)
        name, penalty = self.shown(patient)
        try:
            recovery, skills = self._recovery(patient)
        except Refusal as refusal:
            if refusal.code != "ml.no_recovery":
                raise
            recovery, skills = None, []
        return {"name": name, "penalty": penalty, "recovery": recovery, "skills": skills}

    def _recovery(self, patient):
        """Its difficulty, and the skills that will do.

        A healer rolls their best skill that will do. One who knows every skill loses the one that
        they have just rolled, and tries again, until they are left with no dice.
        """
        own = (row for row in self.settings.corrections.conditions.values() if row)
        names = (*SKILLS, *(name for row in own for name in (row.skill, row.other_skill) if name))
        known, skills = {skill_key(name): name for name in names}, []
        while True:
            healer = character(dict.fromkeys(known.values(), 1))
            card = self.click(Recover(self.key), [healer], [patient])
            rolled = read_pool(card).terms[0]
            if not rolled.value:
                return read_difficulty(card), sorted(skills)
            skills.append(known.pop(skill_key(_name(rolled.reason))))


class ConditionEvents(_OnTrack, frozen=True, kw_only=True):
    events: tuple[Literal["inflict", "recovery_failed", "recovery_passed"], ...] = ()

    def play(self):
        patient, result = self.healthy(), {"states": []}
        for event in self.events:
            try:
                patient = self._after(event, patient)
            except Refusal as refusal:
                result["refused"] = refusal.code
            result["states"].append(self.shown(patient)[0])
        return result

    def _after(self, event, patient):
        if event == "inflict":
            return self.inflicted(patient)
        dice = highest_faces if event == "recovery_passed" else lowest_faces
        action, healer = Recover(self.key, draw=LeaderChoices(SKILL)), character({SKILL: MOST_POOL})
        return self.click(action, [healer], [patient], dice=dice).after("target0")
