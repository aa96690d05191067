"""The few stored values that a sheet reads without the bridge are read as the rules read them."""

from itertools import product

import msgspec

from ep_rules.eclipse_phase.sheet.derived import CharacterSheet
from ep_rules.moonlight.sheets import CLOSED, Loss, MoonlightSheet, Reserve, RolledReserve

RESERVES_LEFT = """async (sheets) => {
  const path = "/modules/epbridge/module/games/moonlight/models/reserves.mjs";
  const { reserveOf } = await import(path);
  return sheets.map((sheet) => reserveOf(sheet).value);
}"""
ACTIVE_MORPHS = """async (sheets) => {
  const path = "/modules/epbridge/module/games/eclipse-phase/models/character.mjs";
  const { activeMorph } = await import(path);
  return sheets.map(({ morph, items }) => {
    const listed = Object.entries(items).map(([id, { type }]) => ({ id, type }));
    return activeMorph({ items: listed, toObject: () => ({ system: { morph } }) })?.id ?? null;
  });
}"""


def test_the_reserve_on_a_bar_is_the_one_that_the_rules_read(game):
    rolls = {
        "first": RolledReserve("this", 0, 5, 6),
        "second": RolledReserve("this", 1, 9, 7),
        "closed": RolledReserve("this", CLOSED),
        "elsewhere": RolledReserve("other", 0, 3, 4),
    }
    sheets = [
        MoonlightSheet(
            conflict="this",
            reserve=reserve,
            reserves={key: rolls[key] for key, keep in zip(rolls, kept, strict=True) if keep},
            last_roll=last_roll,
            losses={"a": Loss("this", lost), "b": Loss("other", 1)},
        )
        for reserve, last_roll, lost, *kept in product(
            (Reserve(), Reserve(8, 8), Reserve(6, 8), Reserve(10, 8)),
            ("", *rolls),
            (0, 2, 20),
            *[(False, True)] * len(rolls),
        )
    ]

    shown = game.gm().page.evaluate(RESERVES_LEFT, msgspec.to_builtins(sheets))

    assert shown == [sheet.reserve_left for sheet in sheets]


def test_the_morph_on_a_sheet_is_the_one_that_the_rules_read(game):
    morph, armor = {"type": "epbridge.morph"}, {"type": "epbridge.armor"}
    sheets = [
        {"morph": chosen, "items": items}
        for chosen in (None, "vest", "splicer", "case", "deleted")
        for items in ({}, {"vest": armor}, {"vest": armor, "splicer": morph, "case": morph})
    ]

    shown = game.gm().page.evaluate(ACTIVE_MORPHS, sheets)

    assert shown == [msgspec.convert(sheet, CharacterSheet).morph_id for sheet in sheets]
