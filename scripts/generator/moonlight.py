"""Moonlight's tables, which the module reads without asking the bridge."""

from types import NoneType
from typing import get_args, get_type_hints

from msgspec import Struct

from ep_rules import moonlight_settings
from ep_rules.moonlight import challenges, checks, conflicts, sheets, special_actions
from ep_rules.moonlight import tables as moonlight_tables

from .choices import choices
from .javascript import NOTICE, es_module
from .typed_names import typed_names


def _nullable_fields(row: Struct) -> list[str]:
    return [name for name, kind in get_type_hints(type(row)).items() if NoneType in get_args(kind)]


def game_data() -> str:
    blanks = {
        "conditions": moonlight_settings.ConditionRow(),
        "conflicts": moonlight_settings.ConflictRow(),
        "deeds": moonlight_settings.SpecialActionRow(),
    }
    with_conditions = (sheets.MoonlightSheet, sheets.VehicleSheet)
    values = {
        "CHOICES": choices("ml.", sheets.MoonlightTrait),
        "BOOK": moonlight_tables.BOOK,
        "BLANK_ROWS": blanks,
        "MAY_BE_EMPTY": [name for row in blanks.values() for name in _nullable_fields(row)],
        "MOST_ROWS": moonlight_settings.MOST_ROWS,
        "NAMES": moonlight_tables.NAMES,
        "SKILLS": list(moonlight_tables.SKILLS),
        "FRENCH_SKILLS": moonlight_tables.SKILLS,
        "STARTING_SKILLS": sheets.STARTING_SKILLS,
        "RUNGS": checks.RUNGS,
        "ICONS": sheets.ICONS,
        "SPECIAL_ACTION_KINDS": special_actions.KINDS,
        "UNLISTED": special_actions.UNLISTED,
        "INTRUSION_SKILL": special_actions.INTRUSION_SKILL,
        "OFFERED_PSI": special_actions.OFFERED_PSI,
        "TRACKS": {each.__struct_config__.tag: each.tracks for each in with_conditions},
        "CLOSED": sheets.CLOSED,
        "SIDES": get_args(checks.Side),
        "STARTING_SIDES": conflicts.STARTING_SIDES,
        "UNFINISHED": conflicts.UNFINISHED,
        "RULINGS": conflicts.RULINGS,
        "FATAL_ACCIDENTS": challenges.FATAL_ACCIDENTS,
        "TYPED_NAMES": typed_names("ml.name.", "ml.rung.", "ml.track."),
    }
    notice = f"{NOTICE} Game data: see LICENSE-moonlight in this folder."
    return es_module(values, notice)
