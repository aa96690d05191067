"""A stored sheet as the twin's flat values, and a hand edit as it would be stored."""

from twin.changes import Entry, entries

TURNS = {"full_defense": 1, "suppressing": 1, "jolted": 4}
COLLECTIONS = ("conditions", "lasting")
CLOCKS = ("rested", "injuries", "injured_for", "settled")
# Where each value is stored. `*` is what follows the dot in its name.
STORED = {
    "damage": "bodies.*.damage",
    "wounds": "bodies.*.wounds",
    "moxie": "moxie.value",
    "moxie_max": "moxie.max",
    "hardening.*": "hardening.*",
    "rep.*": "rep.*",
    "first_in": "first_in.turn",
    "spent.*": "gear.*.spent",
    "ammo.*": "gear.*.ammo",
    "mode.*": "gear.*.habit.mode",
    "capacity.*": "items.*.capacity",
    "stage.*": "conditions.*.stage",
    "severity.*": "conditions.*.n",
    "uses.*": "traits.*.uses",
    "reputation.*": "reputations.*.intermediate",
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
    if reserve := present_reserve(sheet):
        values["drawn_on"] = "stored"
        values["reserve.stored"], values["reserve_max.stored"] = reserve["value"], reserve["max"]
    for collection in COLLECTIONS:
        for key, stored in sheet.get(collection, {}).items():
            if "kind" in stored:
                values[f"{collection}.{key}"] = _entry(stored)
    return values


def running_clocks(sheet):
    """The timers and tallies behind healing, which the twin does not follow, unless at 0."""
    found = {
        name: sum(body.get(name, 0) for body in sheet.get("bodies", {}).values()) for name in CLOCKS
    }
    found["calm_for"] = sheet.get("calm_for")
    return {name: value for name, value in found.items() if value}


def present_reserve(sheet):
    """The last that was rolled in the character's present conflict."""
    reserves = sheet.get("reserves", {})
    own = {key: each for key, each in reserves.items() if each["conflict"] == sheet["conflict"]}
    closed = [each for key, each in own.items() if key.endswith("-closed")]
    return closed[0] if closed else own.get(sheet.get("last_roll"))


def _entry(stored):
    kind = f"{stored['kind']} {stored['level']}" if "level" in stored else stored["kind"]
    duration = TURNS.get(kind) if stored.get("duration") is None else stored["duration"]
    left = None if duration is None else duration - stored.get("age", 0)
    return None if stored.get("ended") or (left is not None and left <= 0) else Entry(kind, left)


def comparable(values):
    """What a sheet shows: no blanks, no keys of entries, and only an open conflict's Reserve."""
    hidden = (*COLLECTIONS, "capacity", "reserve", "drawn_on", "discarded")
    kept = {name: value for name, value in values.items() if not name.startswith(hidden)}
    if not values.get(f"discarded.{values.get('conflict')}"):
        for name in ("reserve", "reserve_max"):
            kept[name] = values.get(f"{name}.{values.get('drawn_on')}")
    for collection in COLLECTIONS:
        found = entries(values, collection).values()
        kept[collection] = sorted((entry.kind, entry.left or 0) for entry in found)
    for name in [name for name in kept if name.startswith("stage.")]:
        severity = name.replace("stage", "severity", 1)
        kept[severity] = kept[name] and kept.get(severity, 1)
    return {name: value for name, value in kept.items() if value}


def type_over(sheet, name, typed):
    stem, dot, key = name.partition(".")
    key = key or next(iter(sheet.get("bodies", ())), "")
    *outer, last = STORED[f"{stem}.*" if dot else stem].replace("*", key).split(".")
    for step in outer:
        sheet = sheet.setdefault(step, {})
    sheet[last] = typed
