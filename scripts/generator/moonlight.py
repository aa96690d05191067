"""Moonlight's tables, which the module reads without asking the bridge."""

from ep_rules import moonlight_settings
from ep_rules.moonlight import challenges, checks, sheets, special_actions
from ep_rules.moonlight import tables as moonlight_tables

from .javascript import NOTICE, es_module


def game_data() -> str:
    blanks = {
        "conditions": moonlight_settings.ConditionRow(),
        "conflicts": moonlight_settings.ConflictRow(),
        "deeds": moonlight_settings.SpecialActionRow(),
    }
    values = {
        "BOOK": moonlight_tables.BOOK,
        "BLANK_ROWS": blanks,
        "MOST_ROWS": moonlight_settings.MOST_ROWS,
        "NAMES": moonlight_tables.NAMES,
        "SKILLS": list(moonlight_tables.SKILLS),
        "STARTING_SKILLS": sheets.STARTING_SKILLS,
        "RUNGS": checks.RUNGS,
        "ICONS": sheets.ICONS,
        "DEED_KINDS": special_actions.KINDS,
        "UNLISTED": special_actions.UNLISTED,
        "FATAL_ACCIDENTS": challenges.FATAL_ACCIDENTS,
    }
    notice = f"{NOTICE} Game data: see LICENSE-moonlight in this folder."
    return es_module(values, notice)
