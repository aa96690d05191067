"""The examples' keys, combined as the worked examples do not. The values come from the rules."""

import pytest

from support.examples.case import check_example
from support.examples.compare import ExampleFailed

GUNFIGHT = {"attacker": {"base": 60}, "defender": {"fray": 40, "ranged": True}}
STAB = {"WIL": 25, "psi_assault": 60}
FAVOR = {"networking": 50, "rep": 53}
EGO = {"SOM": 15, "INT": 15, "WIL": 20}

# The kind, the profile, the inputs, the dice, and what is expected.
CASES = [
    ("test", "any", {"base": 50, "wounds": 7}, {"roll": 0}, {"modifier": -60, "mos": 0, "mof": 0}),
    (
        "test",
        "core-2",
        {"base": 50, "wounds": 1, "assistants": 4, "moxie": "ignore_modifiers"},
        {},
        {"tn": 50},
    ),
    ("test", "any", {"base": 50, "moxie": "upgrade"}, {"roll": 12}, {"roll": 12, "critical": True}),
    (
        "attack",
        "core-3",
        GUNFIGHT
        | {
            "weapon": {"dv": "2d10-1", "cone": True},
            "mode": "FA",
            "benefit": "hit",
            "range_band": "long",
            "target": {"dur": 30},
        },
        {"attack": 29, "defense": 21, "damage": [9, 8, 4]},
        {"attack": {"tn": 70}, "dv": 12, "wounds": 2, "rounds": 10},
    ),
    (
        "attack",
        "quickstart",
        {
            "attacker": {"base": 70, "wounds": 1, "modifiers": [20]},
            "defender": {"base": 35, "ranged": True, "wounds": 1, "modifiers": [10]},
            "weapon": {"dv": "1d10/2", "ap": -9},
            "mode": "BF",
            "target": {"armor": 4, "dur": 30, "damage": 28, "SOM": 20},
        },
        {"attack": 20, "defense": 19, "damage": [7]},
        {
            "defense": {"tn": 35},
            "dv": 18,
            "armor": 0,
            "resist_tn": 20,
            "state": "dead",
            "bleeding": False,
        },
    ),
    (
        "attack",
        "any",
        GUNFIGHT | {"target": {"dur": 30, "damage": 30, "wounds": 1}},
        {"attack": 21},
        {"defense": {"tn": 10}, "hit": True},
    ),
    (
        "damage",
        "any",
        {"weapon": {"dv": "1d10/2", "db": 1}, "blast_distance_m": 3.5, "target": {"dur": 30}},
        {"damage": [9]},
        {"dv": 0, "damage": 0},
    ),
    (
        "shock",
        "any",
        {"dur": 40, "wounds": 1, "modifiers": [-10]},
        {"roll": 21},
        {"tn": 20, "turns_incapacitated": 3},
    ),
    (
        "stress",
        "any",
        {"WIL": 15, "sv": "1d10/2", "stress": 26},
        {"roll": 46, "stress": [7]},
        {"stress_taken": 4, "traumas": 0, "disoriented": False, "state": "catatonic"},
    ),
    (
        "stress",
        "any",
        {"WIL": 10, "sv": "3d10+5", "stress": 20, "traumas": 1, "wounds": 1},
        {"roll": 99, "stress": [5, 5, 5], "disorientation": 0},
        {"tn": 10, "traumas": 5, "disorientation_tn": -30, "disoriented": False, "state": "insane"},
    ),
    (
        "stress",
        "any",
        {"WIL": 15, "sv": "1d10-3"},
        {"roll": 50, "stress": [2]},
        {"stress_taken": 0},
    ),
    (
        "stress",
        "any",
        {"WIL": 15, "sv": "1d10", "moxie": "flip"},
        {"roll": 54},
        {"roll": 45, "stress_taken": 0},
    ),
    ("stress", "any", {"WIL": 15, "modifiers": [-20], "moxie": "ignore_modifiers"}, {}, {"tn": 45}),
    (
        "heal",
        "any",
        {"method": "first_aid", "skill": 55, "damage": 4, "wounds": 0},
        {"roll": 55, "healing": [9]},
        {"success": True, "damage": 0, "wounds": 0},
    ),
    (
        "heal",
        "any",
        {"method": "first_aid", "skill": 55, "modifiers": [-20], "damage": 9, "wounds": 1},
        {"roll": 36},
        {"tn": 35, "damage": 9, "wounds": 1},
    ),
    (
        "heal",
        "any",
        {"method": "first_aid", "skill": 55, "hours": 25, "damage": 9},
        {"roll": 36, "healing": [9]},
        {"damage": 9},
    ),
    (
        "heal",
        "any",
        {"method": "none", "hours": 400, "damage": 12, "wounds": 3},
        {"healing": [10, 2]},
        {"damage": 0, "wounds": 1},
    ),
    (
        "heal",
        "any",
        {"method": "biomods", "conditions": "poor", "hours": 71, "damage": 20, "wounds": 1},
        {"healing": [3, 4, 9]},
        {"damage": 13, "wounds": 1},
    ),
    (
        "heal",
        "any",
        {"method": "nanobandage", "conditions": "harsh", "hours": 99, "damage": 6, "wounds": 1},
        {"healing": [6]},
        {"damage": 0, "wounds": 1},
    ),
    (
        "heal",
        "any",
        {"method": "medichines", "conditions": "poor", "hours": 48, "wounds": 3},
        {},
        {"damage": 0, "wounds": 1},
    ),
    (
        "heal",
        "any",
        {"method": "medichines", "flat": True, "hours": 2.5, "damage": 14},
        {},
        {"damage": 4},
    ),
    (
        "psi",
        "any",
        {"WIL": 21, "strain_modifier": 2, "pod": True},
        {"strain": [5]},
        {"duration": 5, "strain": 10},
    ),
    ("psi", "any", {"WIL": 21, "dur": 30, "damage": 30}, {"strain": 5}, {"strain": 3}),
    ("psi", "any", STAB | {"pod": True, "wounds": 1}, {}, {"attack": {"tn": 20}}),
    (
        "psi",
        "any",
        STAB | {"target": {"WIL": 15, "pod": True, "dur": 30}},
        {"attack": 41, "defense": 59, "strain": 10},
        {"defense": {"tn": 60}, "hit": False, "damage": 0, "strain": 5},
    ),
    (
        "psi",
        "core-2",
        STAB | {"target": {"WIL": 15, "dur": 30, "damage": 20, "SOM": 20, "modifiers": [-10]}},
        {"attack": 21, "defense": 23, "damage": [4], "knockdown": 41},
        {
            "defense": {"tn": 20},
            "dv": 12,
            "wounds": 2,
            "resist_tn": 40,
            "knocked_down": True,
            "state": "incapacitated",
            "bleeding": True,
        },
    ),
    (
        "psi",
        "core-3",
        STAB
        | {
            "attacker": {"modifiers": [10]},
            "defender": {"wounds": 1},
            "target": {"WIL": 16, "dur": 30, "psi_shield": True},
        },
        {"attack": 21, "defense": 23, "damage": [4]},
        {"attack": {"tn": 70}, "defense": {"tn": 22}, "dv": 7, "armor": 4, "damage": 3},
    ),
    (
        "psi",
        "core-3",
        STAB | {"target": {"WIL": 15, "dur": 30, "armor": 2}},
        {"attack": 21, "defense": 90, "damage": [4]},
        {"dv": 7, "armor": 2, "damage": 5, "wounds": 0},
    ),
    (
        "favor",
        "any",
        FAVOR | {"favor_level": 4, "used_levels": [4, 5]},
        {"roll": 40},
        {"level_spent": None, "rep": 43},
    ),
    (
        "favor",
        "any",
        FAVOR | {"favor_level": 4, "used_levels": [4, 5]},
        {"roll": 41},
        {"level_spent": None, "rep": 53},
    ),
    (
        "favor",
        "any",
        FAVOR | {"favor_level": 1, "used_levels": [1, 2, 4], "wounds": 1},
        {"roll": 60},
        {"tn": 60, "level_spent": 3},
    ),
    (
        "favor",
        "any",
        {"networking": 70, "favor_level": 5, "modifiers": [-30]},
        {},
        {"rep_level": 1, "modifier": -60, "tn": 10},
    ),
    (
        "resleeve",
        "core-3",
        EGO | {"modifiers": [20], "continuity_sv": "1d10+2"},
        {"integration": 30, "alienation": 77, "continuity": 41, "stress": [1]},
        {
            "integration": {"tn": 65, "excellent": True},
            "penalty_days": 0,
            "alienation_stress": 2,
            "continuity_stress": 0,
        },
    ),
    (
        "resleeve",
        "any",
        EGO | {"continuity_sv": "1d10/2"},
        {"integration": 88, "alienation": 98, "continuity": 91, "stress": [9]},
        {
            "penalty": -30,
            "penalty_days": None,
            "alienation_stress": 5,
            "continuity_stress": 8,
            "traumas": 1,
        },
    ),
    (
        "resleeve",
        "core-2",
        EGO | {"stress": 9, "continuity_sv": "1d10"},
        {"integration": 40, "alienation": 11, "continuity": 60, "stress": [5, 4]},
        {"penalty_days": 1, "continuity_stress": 4, "total_stress": 10},
    ),
    (
        "resleeve",
        "any",
        {"SOM": 20},
        {"integration": 95},
        {"integration": {"severe": True}, "penalty_days": 5},
    ),
]


@pytest.mark.parametrize("row", CASES, ids=[row[0] for row in CASES])
def test_a_combination_passes_and_each_of_its_keys_is_compared(row):
    case = dict(zip(("kind", "profile", "inputs", "dice", "expected"), row, strict=True))
    check_example(case)

    for key in case["expected"]:
        with pytest.raises(ExampleFailed, match=f"{key} is .* not 4321"):
            check_example(case | {"expected": {key: 4321}})
