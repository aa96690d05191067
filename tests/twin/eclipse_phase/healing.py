"""The twin's reading of how a body heals with time, and of the timers behind that."""

from twin.changes import Put
from twin.eclipse_phase.row import DAY, DEATH_RATING, DURABILITY, HOUR

# By kind of care: the time that it takes to heal 1d10 of damage, and to heal a wound.
PERIODS = {"own": (12 * HOUR, 72 * HOUR), "nanobandage": (2 * HOUR, 24 * HOUR)}
FLAT_HEALING = 5


def mend(card, row):
    """Heals a body. Only a vat heals the dead, and medical care ends with the last injury."""
    care, had = row.found.get(row.bodily("care"), "own"), row.of_body("damage", "wounds")
    if care == "vat":
        timers = {"rested": 0, "in_vat": _stay_in_vat(card, row)}
    elif had[0] < DEATH_RATING:
        timers = {"rested": _rest(card, row, *PERIODS[care]), "in_vat": 0}
    else:
        return
    if not any(had) and care != "vat":
        return
    row.restart(**timers)
    left = row.of_body("damage", "wounds")
    if left != had and left[0] <= DURABILITY:
        row.end_all("conditions", "treated")
    if care != "own" and not any((*left, *timers.values())):
        row.means(Put(row.bodily("care"), "own"))
    _age_injuries(row, card.action["seconds"], by_nanobots=left != had and care != "own")


def _stay_in_vat(card, row):
    """Heals everything when a stay in a vat ends. Returns the time spent in it so far."""
    if row.facts("heal.stay"):
        return row.of_body("in_vat")[0] + card.action["seconds"]
    row.restart(damage=0, wounds=0)
    return 0


def _rest(card, row, per_die, per_wound):
    """Heals damage, then wounds, one whole period at a time. Returns the time that is left over.

    A period for which no die was needed counts as 5. Time left from an earlier card counts too.
    """
    damage, wounds, saved = row.of_body("damage", "wounds", "rested")
    seconds = card.action["seconds"]
    faces = [face for throw in row.throws("heal.healing") for face in throw]
    if card.action.get("flat"):
        faces = [FLAT_HEALING] * -(-row.figure("bar.health.regained") // FLAT_HEALING)
    spare = seconds + min(saved, (per_die if damage else per_wound) - 1) - len(faces) * per_die
    unneeded = max(0, seconds // per_die - len(faces))
    row.count(row.bodily("damage"), -sum(faces) - unneeded * FLAT_HEALING)
    if sum(faces) < damage:
        return spare
    row.count(row.bodily("wounds"), -(spare // per_wound))
    return spare % per_wound if spare // per_wound < wounds else 0


def _age_injuries(row, seconds, *, by_nanobots):
    """Ages the injuries. First aid comes too late after a day, or once nanobots have worked."""
    *ills, age, settled = row.of_body("damage", "wounds", "injured_for", "settled")
    if by_nanobots or age + seconds > DAY or not any(ills):
        row.restart(injuries=0, injured_for=0, settled=sum(ills))
    else:
        row.count(row.bodily("injured_for"), seconds)
        row.count(row.bodily("settled"), min(0, sum(ills) - settled))
