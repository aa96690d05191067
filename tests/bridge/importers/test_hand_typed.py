"""The web sheet and the English Foundry system, whose figures people type by hand."""

from ep_rules.eclipse_phase.model.items import Armor, Weapon
from support.bridge.importing import imported, items, skills, told, total

APTITUDES = ("COG", "COO", "INT", "REF", "SAV", "SOM", "WIL")


def web_sheet(**changes):
    spec = {
        "player": "The GM",
        "overview": {"name": "Ilka", "morph": "Splicer", "faction": "Scum"},
        "aptitudes": {"base": dict.fromkeys(APTITUDES, "15"), "morph": {"COO": "5"}},
        "stats": {"MOX": "3", "DUR": "30"},
        "skills": [["Fray,REF,40 5 45", "Kinetic Weapons,COO,55", "Climbing,SOM,0", "Combat"]],
        "rep": {"@-rep": "40"},
        "weapons": [{"name": "Medium Pistol", "dv": "2d10+2", "ap": "-2"}, {"name": ""}],
        "armor": {"energy": "6", "kinetic": "6"},
        "gear": ["Utilitool"],
        "motivations": ["+Freedom", "-Debt"],
    }
    (actor,) = imported({"spec": spec | changes})
    return actor


def test_a_web_sheet_gives_its_totals_and_keeps_the_rest_in_the_notes():
    actor = web_sheet()

    assert (actor.name, actor.sheet.rep, actor.sheet.moxie.max) == ("Ilka", {"at": 40}, 3)
    assert [total(actor, key) for key in ("COG", "COO", "kinetic_armor")] == [15, 20, 6]
    assert skills(actor) == {"fray": 45, "kinetic-weapons": 55}
    assert [(w.dv, w.ap) for w in items(actor, Weapon).values()] == [("2d10+2", -2)]
    assert all(text in actor.notes for text in ("The GM", "Scum", "+Freedom, -Debt"))


def test_a_web_sheets_wrong_sum_and_unreadable_line_are_reported():
    actor = web_sheet(skills=[["Fray,REF,40 5 60", "Juggling 35"]])

    assert skills(actor) == {"fray": 60}
    assert all(text in told(actor) for text in ("Fray", "Juggling 35"))


def foundry_actor(*owned):
    morph = {"active": True, "morphType": "biomorph", "durability": 35, "aptitudeBonus": {"COO": 5}}
    aptitudes = {name: {"base": 15} for name in APTITUDES}
    (actor,) = imported(
        {
            "name": "Ilka",
            "type": "character",
            "system": {"aptitudes": aptitudes, "rep": {"cRep": {"value": 20}}},
            "items": [{"name": "Exalt", "type": "morph", "system": morph}, *owned],
        }
    )
    return actor


def test_a_foundry_actors_items_give_its_skills_weapons_and_worn_armour():
    pistol = {"dv": "2d10+2", "ap": -2, "weaponType": "ranged", "ammo": {"max": 9}}
    actor = foundry_actor(
        {"name": "Fray", "type": "skill", "system": {"key": "fray", "ranks": 25, "mod": 5}},
        {"name": "Old Faithful", "type": "weapon", "system": pistol},
        {"name": "Coat", "type": "armor", "system": {"energy": 3, "kinetic": 4, "equipped": True}},
        {"name": "Plate", "type": "armor", "system": {"energy": 9, "kinetic": 9}},
    )

    assert [total(actor, key) for key in ("COO", "durability", "kinetic_armor")] == [20, 35, 4]
    assert (skills(actor), actor.sheet.rep) == ({"fray": 45}, {"c": 20})
    assert [(w.dv, w.ap, w.capacity) for w in items(actor, Weapon).values()] == [("2d10+2", -2, 9)]
    assert items(actor, Armor).keys() == {"Coat", "Plate"}
