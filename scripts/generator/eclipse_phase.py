"""Eclipse Phase's tables and catalogue, which the module reads without asking the bridge."""

from typing import Any, get_args

import msgspec

from ep_rules.eclipse_phase import complex_actions
from ep_rules.eclipse_phase.catalog.items import morphs_and_gear, weapons_and_armor
from ep_rules.eclipse_phase.catalog.load import AMMUNITION, SLEIGHTS
from ep_rules.eclipse_phase.core import stress
from ep_rules.eclipse_phase.core.moxie import AfterRoll
from ep_rules.eclipse_phase.mesh import intrusion
from ep_rules.eclipse_phase.model import durations, tables
from ep_rules.eclipse_phase.model.character import (
    AVERAGE_APTITUDE,
    NPC_MOXIE,
    Care,
    FigureName,
    Network,
)
from ep_rules.eclipse_phase.model.conditions import OF_THE_EGO
from ep_rules.eclipse_phase.model.items import FireMode, GearItem, GearKind
from ep_rules.eclipse_phase.psi import sleights
from ep_rules.eclipse_phase.recovery import treat
from ep_rules.eclipse_phase.resleeving import adjustment

from .javascript import NOTICE, es_module


def gear_item_numbers() -> list[str]:
    """The modifiers that are a number alone. `skill_bonus` is shown beside its skill instead."""
    blank = msgspec.structs.asdict(GearItem())
    return [name for name, value in blank.items() if type(value) is int and name != "skill_bonus"]


def game_data() -> str:
    values = {
        "TURN_SECONDS": durations.TURN,
        "APTITUDES": get_args(tables.Aptitude),
        "AVERAGE_APTITUDE": AVERAGE_APTITUDE,
        "NPC_MOXIE": NPC_MOXIE,
        "GEAR_ITEM_KINDS": get_args(GearKind),
        "GEAR_ITEM_NUMBERS": gear_item_numbers(),
        "FIGURES": get_args(FigureName),
        "NETWORKS": get_args(Network),
        "OF_THE_EGO": OF_THE_EGO,
        "NO_ACTION": [each.__struct_config__.tag for each in complex_actions.NO_ACTION],
        "MAY_BE_QUICK": [each.__struct_config__.tag for each in complex_actions.MAY_BE_QUICK],
        "MOXIE_AFTER_ROLL": get_args(AfterRoll),
        "FIRE_MODES": get_args(FireMode),
        "SKILLS": tables.SKILLS,
        "MODIFIERS": tables.MODIFIERS,
        "STRESS_CAUSES": stress.MIND.causes,
        "DERANGEMENTS": stress.MIND.derangements,
        "SLEIGHTS": list(SLEIGHTS),
        "MINDS": {mind: modifier for mind, (modifier, _) in sleights.MINDS.items()},
        "ACCOUNTS": intrusion.ACCOUNTS,
        "SUBVERSIONS": intrusion.SUBVERSIONS,
        "MOVES": get_args(intrusion.Move),
        "COUNTERMEASURES": [*get_args(intrusion.Passive), *get_args(intrusion.Active)],
        "CARES": get_args(Care),
        "TREATMENTS": get_args(treat.Method),
        "TOOLS": treat.TOOLS,
        "FACTORS": adjustment.FACTORS,
        "CONTINUITIES": list(adjustment.CONTINUITY_STRESS),
    }
    return es_module(values, f"{NOTICE} Game data: see LICENSE in this folder.")


def entry(names: dict[str, str], item: msgspec.Struct) -> dict[str, Any]:
    figures, blank = msgspec.to_builtins(item), msgspec.to_builtins(type(item)())
    system = {key: value for key, value in figures.items() if value != blank[key]}
    return {"names": names, "type": figures["type"], "system": system}


def catalogue() -> str:
    values = {
        "CATALOG": {key: entry(names, item) for key, names, item in weapons_and_armor()},
        "STOCK": {key: entry(names, item) for key, names, item in morphs_and_gear()},
        "SMART_AMMO": [key for key, each in AMMUNITION.items() if each.smart],
    }
    return es_module(values, f"{NOTICE} Game data: see LICENSE in this folder.")
