"""What must be true after any run. It reads the journal as SQL and JSON, and imports no product."""

import json
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing


class Journal:
    """`rows` are in the order of recording. `chain` is those that lead to the world's head."""

    def __init__(self, path, head):
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
            database.row_factory = sqlite3.Row
            outcomes = database.execute("SELECT * FROM outcomes ORDER BY rowid").fetchall()
            moves = database.execute("SELECT * FROM moves ORDER BY rowid").fetchall()
        self.rows = {
            row["id"]: dict(row) | json.loads(row["entry"]) | {"request": row["intent"]}
            for row in outcomes
        }
        self.moves = defaultdict(list)
        for row in moves:
            if row["result"] == "applied":
                self.moves[row["outcome"], row["actor"]].append(json.loads(row["move"]))
        self.chain = []
        while head:
            self.chain.insert(0, self.rows[head])
            head = self.rows[head]["parent"]

    def latest(self):
        return {row["card"]: row for row in self.chain}


def leaves(node, path=()):
    if not isinstance(node, dict):
        return {path: node}
    return {p: v for key, inner in node.items() for p, v in leaves(inner, (*path, key)).items()}


def sheet(system):
    return leaves({key: value for key, value in system.items() if key != "derived"})


def _remove(values, path):
    for each in [each for each in values if each[: len(path)] == path]:
        del values[each]


def _uuid(write, data):
    return f"{write['parent'] + '.' if write['parent'] else ''}Actor.{data['_id']}"


class Model:
    """Each actor as the hand edits and the journal's outcomes imply, in the server's order.

    Of the relay's writes it reads only where each outcome first landed, never the values.
    """

    def __init__(self, journal, start, writes):
        self.journal, self.start = journal, start
        self.actors = {}
        self.crossed = self.overwritten = 0
        self.landed = set()
        self._typed = defaultdict(list)
        for index, write in enumerate(writes):
            for data in write["data"] if write["type"] == "Actor" else ():
                uuid = _uuid(write, data)
                stamp = data.get("flags", {}).get("epbridge", {}).get("stamp")
                if write["options"].get("byHand"):
                    self._edit(uuid, write["revision"], leaves(data["system"]))
                elif stamp and (stamp.split()[0], uuid) not in self.landed:
                    lost = write["writer_died"] and not _is_mended(uuid, writes[index + 1 :])
                    self._apply(stamp.split()[0], uuid, write["options"]["seen"], lost)

    def of(self, uuid):
        if uuid not in self.actors:
            # A token that was placed later begins as its base actor.
            self.actors[uuid] = sheet(
                self.start.get(uuid) or self.start[uuid[uuid.rindex("Actor") :]]
            )
        return self.actors[uuid]

    def _edit(self, uuid, revision, typed):
        values = self.of(uuid)
        self._typed[uuid] += [(revision, path, values.get(path)) for path in typed]
        values |= typed

    def _apply(self, outcome, uuid, seen, may_be_lost):
        self.landed.add((outcome, uuid))
        values, sums = self.of(uuid), Counter()
        for move in self.journal.moves[outcome, uuid]:
            if move["effect"]["type"] == "add":
                sums[tuple(move["effect"]["path"])] += move["applied"]
        # An edit that the writer had not heard of counts as made just after the outcome.
        unheard = {path: was for at, path, was in reversed(self._typed[uuid]) if at > seen}
        typed = {path for path, was in unheard.items() if (values[path] or 0) != (was or 0)}
        before = values | {path: unheard[path] for path in typed}
        patches = self.journal.rows[outcome]["outcome"]["patches"]
        patch = next(each for each in patches if each["uuid"] == uuid)
        for path in patch["unset"]:
            _remove(values, tuple(path))
        for write in patch["set"]:
            if (path := tuple(write["path"]))[0] != "derived" and path not in sums:
                values |= leaves(write["value"], path)
        for path, change in sums.items():
            if change and path in typed:
                self.crossed += 1
                self.overwritten += may_be_lost
            if change and (path not in typed or may_be_lost):
                values[path] = (before.get(path) or 0) + change


def _is_mended(uuid, later):
    """Whether the relay's next write to the actor is one that puts an edit back."""
    for write in later:
        if write["type"] == "Actor" and "epbridge" in write["options"]:
            for data in write["data"]:
                if _uuid(write, data) == uuid:
                    return "flags" not in data
    return False


def wrong_actors(model, screens):
    """Every actor, on every screen, equals the model; and the model has missed no outcome."""
    for user, actors in screens.items():
        for uuid, system in actors.items():
            found, due = sheet(system), model.of(uuid)
            for path in found.keys() | due.keys():
                # A record that does not exist yet holds zeros.
                if (found.get(path) or 0) != (due.get(path) or 0):
                    where = f"{uuid} {'.'.join(path)} on {user}'s screen"
                    yield f"actor: {where} is {found.get(path)}, not {due.get(path)}"
    chain = {row["id"] for row in model.journal.chain}
    for (outcome, uuid), moves in model.journal.moves.items():
        if moves and outcome in chain and (outcome, uuid) not in model.landed:
            yield f"actor: {outcome} is recorded as applied to {uuid}, but was never written"
    for outcome, uuid in model.landed:
        if outcome not in chain:
            yield f"actor: {outcome} was written to {uuid}, but is not in this world's history"


def unpaid_cards(journal, world, alive):
    """A card's counters have moved by what it says, unless it shows that it still owes."""
    shown = _cards(world)
    paid = defaultdict(Counter)
    for row in journal.chain:
        for patch in row["outcome"]["patches"]:
            for move in journal.moves[row["id"], patch["uuid"]]:
                if move["effect"]["type"] == "add":
                    line = (patch["uuid"], *move["effect"]["path"])
                    paid[move["card"]][line] += move["wanted"]
    for card, row in journal.latest().items():
        case, due = row["case"], Counter()
        if card not in shown or shown[card]["waiting"]:
            continue
        for effect in case["effects"]:
            withdrawn = case["undone"] or effect["part"] in case["undone_parts"]
            if effect["type"] == "add" and not withdrawn:
                due[effect["who"]["uuid"], *effect["path"]] += effect["amount"]
        for line in due.keys() | paid[card].keys():
            owing = line[0] not in alive or line[0] in shown[card]["missed"]
            if due[line] != paid[card][line] and not owing:
                yield f"actor: {card} moved {line} by {paid[card][line]}, not {due[line]}"


def _cards(world):
    return {m["_id"]: json.loads(m["flags"]["epbridge"]["card"]) for m in world["messages"]}


def wrong_cards(journal, world, clicks, rolled_back):
    """One outcome for each click that was accepted, and one message, up to date, for each card."""
    outcomes = Counter(row["request"] for row in journal.rows.values())
    for click in clicks:
        found = outcomes.pop(f"{click['user']}-{click['id']}", 0)
        # With no answer, its tab reloaded while it waited.
        if found not in {"done": (1,), None: (0, 1)}.get(click["answer"], (0,)):
            yield f"card: a click answered {click['answer']} has {found} outcomes"
    for request in outcomes:
        yield f"card: nobody clicked {request}"
    chain = {row["id"] for row in journal.chain}
    for row in journal.rows.values():
        # A tab that has not yet heard of a restore may add to the history that was left behind.
        abandoned = row["id"] in rolled_back or row["parent"] in rolled_back - chain
        if row["id"] not in chain and not abandoned:
            yield f"card: {row['id']} has dropped out of the world's history"
        if row["id"] in chain and not row["finished"]:
            yield f"card: {row['id']} was never finished"
    shown, due = _cards(world), journal.latest()
    for card in shown.keys() | due.keys():
        has, should = shown.get(card, {}).get("outcome"), due.get(card, {}).get("id")
        if has != should:
            yield f"card: {card} shows {has}, not {should}"
    for message in world["messages"]:
        thrown = sum(len(json.loads(roll)["terms"][0]["results"]) for roll in message["rolls"])
        if thrown != len(set(shown[message["_id"]]["thrown"])):
            yield f"dice: {message['_id']} throws a die twice on screen"


def wrong_dice(journal, attempts):
    """A card's dice are its last revision's and one set of new draws, whose names are new.

    Draws are thrown away only if the bridge died before the commit, or refused: nobody saw those.
    """
    draws = defaultdict(list)
    for attempt in attempts:
        draws[attempt["intent"]].append(attempt)
    for intent, tries in draws.items():
        if any(each["reply"] not in (None, "Refused") for each in tries[:-1]):
            yield f"dice: {intent} drew {len(tries)} times"
    for row in journal.rows.values():
        earlier = journal.rows.get(row["parent"])
        while earlier and earlier["card"] != row["card"]:
            earlier = journal.rows.get(earlier["parent"])
        kept = _dice(earlier) if earlier else []
        drawn = draws[row["request"]][-1]["dice"] if draws[row["request"]] else []
        if _dice(row) != kept + drawn or len({die[:2] for die in kept + drawn}) < len(kept + drawn):
            yield f"dice: {row['id']} has {_dice(row)}, not {kept} and {drawn}"


def _dice(row):
    return [(die["name"], die["faces"], die["face"]) for die in row["case"]["dice"]]
