"""The kind `initiative`: the scores and the order that the tracker shows in the first phase."""

import msgspec
from msgspec.structs import replace

from ep_rules.action import ActionContext, Actor
from ep_rules.bounds import Amount, Record
from ep_rules.dice import Dice
from ep_rules.eclipse_phase.initiative.combatants import Combatant
from ep_rules.eclipse_phase.initiative.roll_initiative import RollInitiative
from ep_rules.eclipse_phase.initiative.tracker import Track
from ep_rules.eclipse_phase.model.character import Body, Initiative, PhaseRef
from ep_rules.eclipse_phase.model.conditions import Condition
from ep_rules.eclipse_phase.model.items import Morph
from ep_rules.eclipse_phase.sheet.derived import CharacterSheet
from ep_rules.phrases import Who
from ep_rules.world_settings import WorldSettings

from .supplied import ExampleFailed


class Fighter(Record, frozen=True):
    init: Amount = 0
    wounds: Amount = 0
    traumas: Amount = 0
    ambushed: bool = False
    moxie: bool | str = False


class Inputs(Record, frozen=True):
    actors: dict[str, dict | None]


Rolls = dict[str, Amount | None]


def run(inputs, rolls, profile_name):
    if odd := rolls.keys() ^ inputs.actors.keys():
        raise ExampleFailed(f"Each actor needs a die and each die an actor: {', '.join(odd)}.")
    table = WorldSettings(profile_name)
    actors = {name: _rolled(name, each, rolls[name], table) for name, each in inputs.actors.items()}
    order = Track("fight", tuple(Combatant(name, name) for name in actors)).answer(table, actors)
    return {
        "scores": {row.id: row.marks.shown for row in order.rows},
        "order": [row.id for row in order.rows],
    }


def _rolled(name, written, roll, table):
    try:
        fighter = msgspec.convert(written, Fighter)
    except msgspec.ValidationError as error:
        raise ExampleFailed(f"In inputs, {name}: {error}.") from None

    def source(_name, faces):
        if roll not in (range(100) if faces == 100 else range(1, faces + 1)):
            raise ExampleFailed(f"In dice: a d{faces} cannot roll {roll}.")
        return roll or faces

    sheet = CharacterSheet(
        aptitudes={"WIL": 15},
        overrides={"initiative": fighter.init},
        items={"body": Morph()},
        bodies={"body": Body(wounds=fighter.wounds)},
        traumas=fighter.traumas,
        conditions={"caught": Condition("ambushed")} if fighter.ambushed else {},
        first_in=PhaseRef("fight", 1, 1) if fighter.moxie else PhaseRef(),
    )
    actor = Actor(Who(name, name), sheet)
    (effect,) = (
        RollInitiative("fight", 1).resolve(ActionContext(table, (actor,)), Dice(source)).effects
    )
    return Actor(actor.who, replace(sheet, initiative=msgspec.convert(effect.value, Initiative)))
