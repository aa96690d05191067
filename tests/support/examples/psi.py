"""The kind `psi`: a sleight's strain and duration, or with a `target`, a Psychic Stab."""

from msgspec.structs import replace

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.actions.sleight import UseSleight
from ep_rules.eclipse_phase.assets import Asset
from ep_rules.eclipse_phase.character import AptitudeScore, Body, Morph, Skill
from ep_rules.eclipse_phase.circumstances import Circumstances, Modifier
from ep_rules.eclipse_phase.durations import TURN
from ep_rules.eclipse_phase.health import state
from ep_rules.eclipse_phase.moxie import Spend
from ep_rules.eclipse_phase.psi import SLEIGHTS, STRAIN_DIE, duration, strain

from .deed import Played, certain
from .side import ego_with
from .supplied import D100, Faces, numbered, supplied


class Mind(Record, frozen=True):
    WIL: AptitudeScore = 0
    pod: bool = False
    dur: Amount = 0
    damage: Amount = 0
    wounds: Amount = 0
    traumas: Amount = 0
    psi_shield: bool = False


class Inputs(Mind, frozen=True):
    strain_modifier: int = 0
    psi_assault: Amount = 0
    modifiers: tuple[int, ...] = ()
    moxie: Spend | None = None
    target: Mind | None = None


class Rolls(Record, frozen=True):
    strain: int | Faces = ()
    attack: D100 = None
    defense: D100 = None
    damage: Faces = ()


def run(inputs, rolls, profile_name):
    user = replace(_sheet(inputs), psi=True)
    result = {"duration": duration(user, SLEIGHTS["qualia"]) // TURN}
    if faces := (rolls.strain,) if isinstance(rolls.strain, int) else rolls.strain:
        rolled = STRAIN_DIE.roll(supplied(numbered("strain", faces)), "strain").total
        result["strain"] = strain(user, rolled, inputs.strain_modifier).value
    return result | (_stab(inputs, rolls, profile_name, user) if inputs.target else {})


def _sheet(mind):
    morph = Morph("", "pod" if mind.pod else "biomorph", mind.dur or 999, 40)
    shield = {"shield": Asset(model="psi-shield", kind="sleight")} if mind.psi_shield else {}
    body = Body(mind.damage, mind.wounds)
    return replace(ego_with(mind, "WIL"), items={"morph": morph, **shield}, bodies={"morph": body})


def _stab(inputs, rolls, profile_name, user):
    items = user.items | {"stab": Asset(model="psychic-stab", kind="sleight")}
    user = replace(user, items=items, skills={"psi-assault": Skill(override=inputs.psi_assault)})
    action = UseSleight(
        "stab",
        touching=True,
        circumstances=Circumstances(modifiers=tuple(map(Modifier, inputs.modifiers))),
        ignore_modifiers=inputs.moxie == "ignore_modifiers",
    )
    victim, answers = _sheet(inputs.target), {"actor0.roll": inputs.moxie}
    faces = {"actor0.roll": rolls.attack, "target0.resist": rolls.defense}
    faces |= numbered("actor0.target0.damage", rolls.damage)

    def play(high):
        played = Played(action, profile_name, user, victim, faces=faces, high=high, answers=answers)
        damage = played.added("target0", "damage")
        return {
            "attack": played.test("actor0.roll"),
            "defense": played.test("target0.resist"),
            "hit": any(die.name == "actor0.target0.damage.0" for die in played.dice.rolled),
            "damage": damage,
            "wounds": played.added("target0", "wounds"),
            "total_damage": inputs.target.damage + damage,
            "state": state(victim, inputs.target.damage + damage),
        }

    return certain(play)
