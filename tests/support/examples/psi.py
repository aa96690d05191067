"""The kind `psi`: a sleight's strain and duration, and with a skill or a target, a Psychic Stab."""

from msgspec.structs import replace

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.catalog.load import SLEIGHTS
from ep_rules.eclipse_phase.combat.attack.calculator import hit_summary
from ep_rules.eclipse_phase.core.circumstances import Circumstances, Modifier
from ep_rules.eclipse_phase.core.health import take_hit
from ep_rules.eclipse_phase.core.moxie import AfterRoll, Spend
from ep_rules.eclipse_phase.model.character import Body, Skill
from ep_rules.eclipse_phase.model.durations import TURN
from ep_rules.eclipse_phase.model.items import GearItem, Morph
from ep_rules.eclipse_phase.model.tables import AptitudeScore
from ep_rules.eclipse_phase.psi.sleights import STRAIN_DIE, duration, strain
from ep_rules.eclipse_phase.psi.use_sleight import UseSleight
from ep_rules.report import total

from .damage import TESTS
from .deed import Played, certain
from .side import ego_with
from .supplied import D100, Faces, numbered, supplied


class Burdens(Record, frozen=True):
    modifiers: tuple[int, ...] = ()
    wounds: Amount = 0
    traumas: Amount = 0


class Mind(Burdens, frozen=True):
    WIL: AptitudeScore = 0
    SOM: AptitudeScore = 0
    pod: bool = False
    dur: Amount = 0
    damage: Amount = 0
    psi_shield: bool = False


class Target(Mind, frozen=True):
    """`armor` is a Psi Shield's rating, given as it is."""

    armor: Amount = 0
    moxie: AfterRoll | None = None


class Inputs(Mind, frozen=True):
    strain_modifier: int = 0
    psi_assault: Amount = 0
    base: Amount = 0
    moxie: Spend | None = None
    target: Target | None = None
    attacker: Burdens = Burdens()
    defender: Burdens = Burdens()


class Rolls(Record, frozen=True):
    strain: int | Faces = ()
    attack: D100 = None
    defense: D100 = None
    damage: Faces = ()
    knockdown: D100 = None
    unconsciousness: D100 = None


def run(inputs, rolls, profile_name):
    inputs = _burdened(inputs, inputs.attacker)
    user = replace(_sheet(inputs), psi=True)
    result = {"duration": duration(user, SLEIGHTS["qualia"]) // TURN}
    if faces := (rolls.strain,) if isinstance(rolls.strain, int) else rolls.strain:
        rolled = STRAIN_DIE.roll(supplied(numbered("strain", faces)), "strain").total
        result["strain"] = strain(user, rolled, inputs.strain_modifier).value
    if inputs.target or inputs.psi_assault or inputs.base:
        result |= _stab(inputs, rolls, profile_name, user)
    return result


def _burdened(mind, side):
    return replace(
        mind,
        modifiers=mind.modifiers + side.modifiers,
        wounds=max(mind.wounds, side.wounds),
        traumas=max(mind.traumas, side.traumas),
    )


def _sheet(mind):
    morph = Morph("", "pod" if mind.pod else "biomorph", mind.dur or 999, 40)
    shield = {"shield": GearItem(model="psi-shield", kind="sleight")} if mind.psi_shield else {}
    items, body = {"morph": morph, **shield}, Body(mind.damage, mind.wounds)
    return replace(ego_with(mind, "WIL", "SOM"), items=items, bodies={"morph": body})


def _stab(inputs, rolls, profile_name, user):
    items = user.items | {"stab": GearItem(model="psychic-stab", kind="sleight")}
    skill = Skill(override=inputs.psi_assault or inputs.base)
    user = replace(user, items=items, skills={"psi-assault": skill})
    target = _burdened(inputs.target or Target(), inputs.defender)
    action = UseSleight(
        "stab",
        touching=True,
        asleep=inputs.target is None,
        resist_modifier=sum(target.modifiers),
        circumstances=Circumstances(modifiers=tuple(map(Modifier, inputs.modifiers))),
        ignore_modifiers=inputs.moxie == "ignore_modifiers",
    )
    victim = _sheet(target)
    answers = {"actor0.roll": inputs.moxie, "target0.resist": target.moxie}
    faces = {"actor0.roll": rolls.attack, "target0.resist": rolls.defense}
    faces |= numbered("actor0.target0.damage", rolls.damage)
    faces |= {f"target0.{test}": getattr(rolls, test) for test in TESTS}

    def play(high):
        played = Played(action, profile_name, user, victim, faces=faces, high=high, answers=answers)
        working = played.terms("target0", "damage.taken")
        dv = total(tuple(t for t in working if t.reason.key not in _SOAKING))
        armor = total(played.terms("target0", "damage.armor"))
        hit = take_hit(victim, dv=dv, armor=target.armor if working and target.armor else armor)
        told = hit_summary(victim, hit, played.entries("target0"))
        if target.armor:  # The action knows no such rating, so its tests were for another hit.
            told = {key: value for key, value in told.items() if key not in TESTS.values()}
        else:
            told |= {ill: played.added("target0", ill) for ill in ("damage", "wounds")}
        attack, defense = played.test("actor0.roll"), played.test("target0.resist")
        return {"attack": attack, "defense": defense, "hit": bool(working), **told}

    return certain(play)


_SOAKING = ("damage.armor", "reason.floor")
