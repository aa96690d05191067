"""The twin's reading of hacking. An intrusion's values are named after its stored key."""

from twin.changes import Climb, Put

STATUSES = ("hidden", "covert", "spotted", "locked")
ACCOUNTS = ("admin", "security", "user")
SEVERE = 30


def _intrude(card, row):
    if row.verdict == "mesh.inside":
        key, status = f"{card.shown['id']}-intrusion", row.part["verdict"]["slots"]["status"]["key"]
        row.means(Put(f"system.{key}", card.action["system"]))
        row.means(Put(f"account.{key}", card.action["account"]))
        row.means(Put(f"status.{key}", status.removeprefix("mesh.status.")))


def _hack(card, row):
    """Moves the intruder's status one step: down on a severe failure, up on an upgrade.

    A critical failure makes them locked.
    """
    key, operation = card.action["intrusion"], card.action["operation"]
    if row.key != "actor0":
        return
    if row.verdict == "mesh.found" or row.test(f"mesh.operation.{operation}") == "critical_failure":
        row.means(Put(f"status.{key}", "locked"))
    elif row.figure("test.mof", "margin") >= SEVERE:
        row.means(Climb(f"status.{key}", STATUSES, 1))
    elif (operation, row.verdict) == ("upgrade", "mesh.works"):
        row.means(Climb(f"status.{key}", STATUSES, -1))
    if operation == "reduce":
        row.means(Climb(f"account.{key}", ACCOUNTS, 1))
    if operation in ("leave", "reboot") or row.verdict == "mesh.thrown_out":
        row.means(Put(f"ended.{key}", True))
    if row.verdict == "mesh.wins":
        row.count(f"wins.{key}", 1)
    elif row.verdict in ("mesh.fails", "mesh.crashed"):
        row.means(Put(f"wins.{key}", 0))


ACTIONS = {"ep.intrude": _intrude, "ep.hack": _hack}
