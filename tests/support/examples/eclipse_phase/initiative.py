"""The kind `initiative`: everyone rolls, and the tracker shows the first phase."""

from ep_rules.action import Actor
from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.initiative.combatants import Combatant
from ep_rules.eclipse_phase.initiative.roll_initiative import RollInitiative
from ep_rules.eclipse_phase.initiative.tracker import Track
from ep_rules.eclipse_phase.model.character import Body
from ep_rules.eclipse_phase.model.conditions import Condition
from ep_rules.eclipse_phase.skill_tests.moxie_actions import GoFirst
from ep_rules.phrases import Who

from ..card import Card
from ..compare import ExampleFailed, read
from ..scripted_dice import Script
from .sheets import character


class Fighter(Record, frozen=True):
    init: Amount = 0
    wounds: Amount = 0
    traumas: Amount = 0
    ambushed: bool = False
    moxie: bool | str = False

    def sheet(self, settings):
        """As it is when they roll, with any point of Moxie already spent on going first."""
        sheet = character(
            aptitudes={"WIL": 15},
            overrides={"initiative": self.init},
            body=Body(wounds=self.wounds),
            traumas=self.traumas,
            conditions={"caught": Condition("ambushed")} if self.ambushed else {},
        )
        if self.moxie:
            return Card(GoFirst("fight", 1, 1), settings, Script({}), [sheet]).after("actor0")
        return sheet


class InitiativeExample(Record, frozen=True):
    actors: dict[str, dict | None]

    Rolls = dict[str, Amount | None]

    def play(self, rolls, settings):
        if odd := rolls.keys() ^ self.actors.keys():
            raise ExampleFailed(f"Each actor needs a die and each die an actor: {', '.join(odd)}.")
        actors = {
            name: Actor(Who(name, name), _rolled(name, written, rolls[name], settings))
            for name, written in self.actors.items()
        }
        tracker = Track("fight", tuple(Combatant(name, name) for name in actors))
        rows = tracker.answer(settings, actors).rows
        return {"scores": {row.id: row.marks.shown for row in rows}, "order": [r.id for r in rows]}


def _rolled(name, written, roll, settings):
    """The sheet of one fighter once they have rolled."""

    def dice(_name, sides):
        if roll not in (range(100) if sides == 100 else range(1, sides + 1)):
            raise ExampleFailed(f"In dice: a d{sides} cannot roll {roll}.")
        return roll or sides

    sheet = read(written, Fighter, f"inputs, {name}").sheet(settings)
    return Card(RollInitiative("fight", 1), settings, dice, [sheet]).after("actor0")
