"""A stored sheet as the twin's flat values, and a hand edit as it would be stored."""

from twin.changes import Entry, entries

TURNS = {"full_defense": 1, "suppressing": 1, "jolted": 4}
COLLECTIONS = ("conditions", "lasting")
# Where each value is stored. `*` is what follows the dot in its name.
STORED = {
    "damage": "bodies.*.damage",
    "wounds": "bodies.*.wounds",
    "moxie": "moxie.value",
    "moxie_max": "moxie.max",
    "hardening.*": "hardening.*",
    "first_in": "first_in.turn",
    "spent.*": "gear.*.spent",
    "ammo.*": "gear.*.ammo",
    "mode.*": "gear.*.habit.mode",
    "capacity.*": "items.*.capacity",
    "stage.*": "conditions.*.stage",
    "severity.*": "conditions.*.n",
    "uses.*": "traits.*.uses",
    "reputation.*": "reputations.*.intermediate",
    "reserve_max": "reserve.max",
    "ready.*": "participants.*.ready",
    "out.*": "participants.*.out",
    **{
        name: name
        for name in (
            *("stress", "traumas", "karma", "credits", "attempts", "noticed", "conflict"),
            *("closed", "advances", "accidents", "bonus_dice"),
        )
    },
}


def _found(node, path, key=""):
    if not path:
        yield key, node
    elif path[0] == "*":
        for each, inner in node.items():
            yield from _found(inner, path[1:], each)
    elif path[0] in node:
        yield from _found(node[path[0]], path[1:], key)


def values_of(sheet):
    """Each character has one body."""
    values = {
        name.replace("*", key): value
        for name, path in STORED.items()
        for key, value in _found(sheet, path.split("."))
    }
    if "reserve" in sheet:
        values["reserve"] = max(0, sheet["reserve"]["value"] - _lost(sheet))
    for collection in COLLECTIONS:
        for key, stored in sheet.get(collection, {}).items():
            if "kind" in stored:
                values[f"{collection}.{key}"] = _entry(stored)
    return values


def _lost(sheet):
    losses = sheet.get("losses", {}).values()
    return sum(loss["points"] for loss in losses if loss["conflict"] == sheet["conflict"])


def _entry(stored):
    kind = f"{stored['kind']} {stored['level']}" if "level" in stored else stored["kind"]
    duration = TURNS.get(kind) if stored.get("duration") is None else stored["duration"]
    left = None if duration is None else duration - stored.get("age", 0)
    return None if stored.get("ended") or (left is not None and left <= 0) else Entry(kind, left)


def comparable(values):
    """Without blanks, the keys of entries, or the severity of a condition that nobody has."""
    kept = {n: value for n, value in values.items() if not n.startswith((*COLLECTIONS, "capacity"))}
    for collection in COLLECTIONS:
        found = entries(values, collection).values()
        kept[collection] = sorted((entry.kind, entry.left or 0) for entry in found)
    for name in [name for name in kept if name.startswith("stage.")]:
        severity = name.replace("stage", "severity", 1)
        kept[severity] = kept[name] and kept.get(severity, 1)
    return {name: value for name, value in kept.items() if value}


def type_over(sheet, name, typed):
    if name == "reserve":
        sheet["reserve"]["value"] = typed + _lost(sheet)
        return
    stem, dot, key = name.partition(".")
    key = key or next(iter(sheet.get("bodies", ())), "")
    *outer, last = STORED[f"{stem}.*" if dot else stem].replace("*", key).split(".")
    for step in outer:
        sheet = sheet.setdefault(step, {})
    sheet[last] = typed
