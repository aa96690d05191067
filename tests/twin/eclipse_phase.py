"""What each Eclipse Phase card means, from its options, its dice and its verdicts.

Every character is a biomorph with basic biomods, Durability 30 and both thresholds at 6.
"""

from twin.changes import Age, Cost, Count, End, Entry, Fill, LowerMaximum, Put, entries
from twin.reading import rows_of
from twin.sheets import TURNS

THRESHOLD, DURABILITY, DEATH_RATING = 6, 30, 45
TURN, MINUTE, HOUR = 3, 60, 3600
HEALING_PERIOD, WOUND_PERIOD, FLAT_HEALING = 12 * HOUR, 72 * HOUR, 5
SHOCK_RECOVERY = 60
ROUNDS = {"SS": 1, "SA": 1, "BF": 3, "FA": 10}
SHAKEN_OFF = {"knocked_down": MINUTE, "dazed": MINUTE, "unconscious": HOUR}
FAVOR_REFRESH = {1: HOUR, 2: 24 * HOUR, 3: 7 * 24 * HOUR}
HARMS = {"health": ("damage", "wounds"), "lucidity": ("stress", "traumas")}


def meaning(card):
    rows = rows_of(card)
    for row in rows.values():
        ACTIONS[card.action["type"]](card, row)
        _consequences(card, row)
    return [each for row in rows.values() for each in row.meant]


def _consequences(card, row):
    """Moxie, conditions and derangements, which any card tells in the same words.

    A treatment for bleeding ends with a new wound, or once time has left nothing to bleed.
    """
    for point, _ in enumerate(row.facts("moxie.spent.")):
        row.means(Cost("moxie", -1), point, certain=True)
    kind = card.action["type"]
    healed = row.facts("bar.health.regained") or row.facts("heal.wounds")
    mended = kind == "ep.pass_time" and healed and row.figure("heal.left", "damage") <= DURABILITY
    if mended or row.facts("damage.wounds"):
        for name, entry in entries(card.found.get(row.actor, {}), "conditions").items():
            if entry.kind == "treated":
                row.means(End(name, ("treated",)), "treated")
    if kind in ("ep.test", "ep.treat", "ep.favor") or (kind, row.key) == ("ep.attack", "actor0"):
        return  # A roller's row names a condition that they already have.
    for kind in (*SHAKEN_OFF, "jolted", "shocked"):
        if row.facts(f"status.{kind}"):
            shock = row.figure("shock.helpless") + SHOCK_RECOVERY
            _begin(card, row, Entry(kind, shock if kind == "shocked" else TURNS.get(kind)))
    for fact in row.facts("lasting.with_time"):
        level = fact["slots"]["what"]["key"].removeprefix("horror.severity.")
        ((face,),) = row.throws("horror.hours")
        _begin(card, row, Entry(f"derangement {level}", face // 2 * HOUR), "lasting")
    if row.facts("horror.severity.4"):
        _begin(card, row, Entry("disorder 4"), "lasting")


def _begin(card, row, entry, collection="conditions", *, certain=False):
    """A row gives one condition of each kind, and at most one ongoing effect."""
    which = entry.kind if collection == "conditions" else "effect"
    row.means(Put(f"{collection}.{card.shown['id']} {row.key} {which}", entry), certain=certain)


def _harm(row, bar, points):
    """With no armour in the way."""
    for name, by in zip(HARMS[bar], (points, points // THRESHOLD), strict=True):
        if by:
            row.means(Count(name, by))


def _harm_shown(row):
    if damage := row.figure("damage.points"):
        row.means(Count("damage", damage))
    if wounds := row.figure("damage.wounds"):
        row.means(Count("wounds", wounds))


def _total(amount, faces):
    """Of a sum such as `2d10+3`."""
    return sum(faces) + sum(int(term) for term in amount.split("+") if "d" not in term)


def _damage(card, row):
    steps, kind = card.shown["report"].get("steps", ()), card.action["kind"]
    points = _total(card.action["amount"], [die["face"] for step in steps for die in step["dice"]])
    if kind in ("direct", "stress"):
        _harm(row, "lucidity" if kind == "stress" else "health", points)
    else:
        _harm_shown(row)


def _bar(card, row):
    bar, by = card.action["bar"], card.action["value"]
    if by < 0:
        _harm(row, bar, -by)
    else:
        row.means(Count(HARMS[bar][0], -by))


def _attack(card, row):
    if row.key != "actor0":
        _harm_shown(row)
        return
    weapon, mode = card.action["weapon"], card.action.get("habit", {}).get("mode")
    if row.facts("attack.spent") or row.facts("blast.left"):
        row.means(Cost(f"spent.{weapon}", ROUNDS[mode or "SA"]), certain=True)
    row.means(Put(f"mode.{weapon}", mode), certain=True)


def _reload(card, row):
    weapon = card.action["weapon"]
    row.means(Put(f"spent.{weapon}", 0), certain=True)
    row.means(Put(f"ammo.{weapon}", card.action.get("ammo")), certain=True)


def _horror(card, row):
    if row.facts("horror.harden"):
        row.means(Count(f"hardening.{card.action['cause']}", 1))
    if row.facts("horror.hardened"):
        row.means(LowerMaximum("moxie"))
    for faces in row.throws("stress.value"):
        _harm(row, "lucidity", _total(card.action["amount"], faces))


def _go_first(card, row):
    row.means(Cost("moxie", -1), certain=True)
    row.means(Put("first_in", card.action["turn"]), certain=True)


def _tick(card, row):
    _harm_shown(row)
    for name in entries(card.found[row.actor], "conditions"):
        row.means(Age(name, 1))


def _pass_time(card, row):
    seconds = card.action["seconds"]
    if row.facts("damage.total"):
        _harm_shown(row)  # Nothing mends while it bleeds.
    elif card.found[row.actor].get("damage", 0) < DEATH_RATING:
        _mend(card, row, seconds)
    if relief := sum(face for (face,) in row.throws("mind.relief")):
        row.means(Count("stress", -relief))
    if shed := row.figure("mind.traumas_shed"):
        row.means(Count("traumas", -shed))
    # It acts on every entry that had been made by then, even one that was over.
    shaken_off = tuple(kind for kind, after in SHAKEN_OFF.items() if seconds >= after)
    for name, entry in card.found[row.actor].items():
        if name.startswith("conditions."):
            row.means(End(name, shaken_off))
            row.means(Age(name, seconds // TURN))
        elif name.startswith("lasting.") and (entry is None or entry.left):
            row.means(Age(name, seconds))


def _mend(card, row, seconds):
    """Whole periods mend damage first, and the time that is left mends wounds.

    A period that was not needed counts as 5. Time saved from an earlier card counts too.
    """
    regained = row.figure("bar.health.regained")
    faces = [face for throw in row.throws("heal.healing") for face in throw]
    if card.action.get("flat"):
        faces = [FLAT_HEALING] * -(-regained // FLAT_HEALING)
    spare = max(0, seconds - len(faces) * HEALING_PERIOD)
    if damage := sum(faces) + spare // HEALING_PERIOD * FLAT_HEALING:
        row.means(Count("damage", -damage))
    if wounds := max(spare // WOUND_PERIOD, row.figure("heal.wounds")):
        row.means(Count("wounds", -wounds))


def _treat(card, row):
    if row.facts("status.treated"):
        _begin(card, row, Entry("treated"))
    for (face,) in row.throws("heal.healing"):
        row.means(Count("damage", -face))
        row.means(Count("wounds", -1))


def _favor(card, row):
    if level := row.figure("favor.spends", "level"):
        _begin(card, row, Entry(f"favor {level}", FAVOR_REFRESH[level]), "lasting")
    if burned := row.figure("favor.burned", "points"):
        row.means(Count(f"rep.{card.action['network']}", -burned))


def _full_defense(card, row):
    _begin(card, row, Entry("full_defense", TURNS["full_defense"]), certain=True)


ACTIONS = {
    "ep.test": lambda _card, _row: None,
    "ep.damage": _damage,
    "ep.bar": _bar,
    "ep.attack": _attack,
    "ep.detonate": lambda _card, row: _harm_shown(row),
    "ep.reload": _reload,
    "ep.stress": _horror,
    "ep.go_first": _go_first,
    "ep.refresh_moxie": lambda _card, row: row.means(Fill("moxie")),
    "ep.full_defense": _full_defense,
    "ep.tick": _tick,
    "ep.pass_time": _pass_time,
    "ep.favor": _favor,
    "ep.treat": _treat,
}
