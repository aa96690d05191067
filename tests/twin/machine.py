"""Seeded sequences, played on the bridge and on the twin, and compared after every step.

A step is plain data, and names a card by the number of the step that made it. A sequence can
therefore be played again with some of its steps left out, which is how a failure is shrunk.
"""

import copy
import json
import random
from collections import Counter

from ep_protocol.codec import encode
from support.relay import Host, Relay, act
from twin.changes import Cost, Entry, entries
from twin.games import GAMES
from twin.sheets import COLLECTIONS, type_over, values_of
from twin.table import Twin

STEPS = 24
TABLE = {"profile": "core-3"}
WEIGHTS = {
    "act": 10,
    "edit": 3,
    "undo": 3,
    "undo_part": 1.5,
    "restore": 3,
    "amend": 3.5,
    "confirm": 4,
    "answer": 4,
    "follow": 4,
}
# Refusals that are never right for a click that the card offers.
NEVER = {"internal", "malformed", "unknown_card", "stale_card", "unfinished"}


class Disagreement(Exception):
    pass


class SeededHost(Host):
    """A die's face depends on its name and on `seed` alone, whatever was rolled before it."""

    seed = 0

    def __enter__(self):
        super().__enter__()
        self._worlds, self._conversation = 0, self.converse()
        return self

    def new_world(self):
        """A function from a frame to its reply. The last world is closed."""
        self._worlds += 1
        self._conversation.end()
        self._conversation = self.converse(world=f"world{self._worlds}")
        return lambda frame: encode(self._conversation.receive(frame))

    def _roll(self, name, sides):
        return random.Random(f"{self.seed} {name}").randint(1, sides)


class Sequence:
    """One world, with its twin. `cards` and `names` are by the number of the card's step."""

    def __init__(self, host, game):
        self.host, self.steps, self.tally = host, [], Counter()
        self.relay = Relay(host.new_world(), **GAMES[game].sheets())
        self.relay.places = GAMES[game].places
        self.twin = Twin(self.relay.actors)
        self.cards, self.names = {}, {}

    def play(self, step):
        self.steps.append(step)
        if "edit" in step:
            self._edit(step["n"], *step["edit"])
        elif (intent := self._intent(step)) is not None:
            self._click(step, intent)
        for actor, sheet in self.relay.actors.items():
            for name, found, due in self.twin.differences(actor, sheet):
                raise Disagreement(f"{actor}'s {name} is {found}, and should be {due}")

    def _edit(self, number, actor, name, typed):
        sheet = self.relay.actors[actor]
        self.tally["edit"] += 1
        if name not in COLLECTIONS:
            typed = min(typed, sheet["reserve"]["max"]) if name == "reserve" else typed
            type_over(sheet, name, typed)
            self.twin.edit(actor, name, typed)
        elif typed:
            sheet[name][f"typed{number}"] = {"kind": typed}
            self.twin.edit(actor, f"{name}.typed{number}", Entry(typed))
        else:
            for stored in entries(values_of(sheet), name):
                del sheet[name][stored.partition(".")[2]]
            for entry in entries(self.twin.values(actor), name):
                self.twin.edit(actor, entry, None)

    def _intent(self, step):
        """None if the card does not offer it, as happens once other steps are left out."""
        intent = step["click"]
        if (number := intent.get("card", intent.get("follows"))) is None:
            return intent
        if (card := self.cards.get(number)) is None:
            return None
        if "follows" in intent:
            return intent | {"follows": card["id"]} if _follow_ups(card) else None
        offered = {"amend": [{}] * (not card["undone"])} | _buttons(card)
        chosen = {key: intent[key] for key in ("part", "slot", "choice") if key in intent}
        if chosen not in offered[intent["type"]]:
            return None
        return intent | {"card": card["id"], "revision": card["revision"]}

    def _click(self, step, intent):
        self.host.seed = step["dice"]
        reply = self.relay.submit(intent, table=TABLE)
        if reply["type"] == "refused":
            self.tally["refused"] += 1
            self._check_refusal(intent, reply["code"])
            return
        outcome = reply["outcome"]
        unwritten = {patch["uuid"] for patch in outcome["patches"]} & {step.get("unwritten")}
        self.relay.finish(outcome, unwritten)
        self.relay.transcript.clear()
        numbers = {card["id"]: number for number, card in self.cards.items()}
        for card in (outcome["card"], *outcome.get("others", ())):
            self.cards[numbers.get(card["id"], step["n"])] = card | {"missed": bool(unwritten)}
        before = _costs(self.twin)
        self.twin.click(intent, outcome["card"], unwritten)
        self.tally.update([intent["type"], outcome["card"]["action"]["type"]])
        if intent["type"] in ("act", "answer", "amend"):
            self._check_paid(before)

    def _check_paid(self, before):
        """A new or raised cost is paid in full, and leaves enough for every later one."""
        now = _costs(self.twin)
        raised = {key for key, (cost, _) in now.items() if cost > before.get(key, (0, 0))[0]}
        pools = {(key.actor, key.label.split()[0]) for key in raised}
        for key, (_, short) in now.items():
            allowed = 0 if key in raised else before[key][1]
            if short > allowed and (key.actor, key.label.split()[0]) in pools:
                raise Disagreement(f"{key.actor} cannot pay {key.label}, yet it was not refused")

    def _check_refusal(self, intent, code):
        kind = intent["type"]
        if code in NEVER or kind == "undo":
            raise Disagreement(f"the {kind} was refused with {code}")
        if code == "cannot_pay" and kind in ("amend", "restore"):
            trial = copy.deepcopy(self.twin)
            trial.click(intent, trial.cards[intent["card"]].shown)
            if not any(trial.timeline.shortfalls().values()):
                raise Disagreement(f"the {kind} was refused, though every cost could be paid")


def _costs(twin):
    """Each standing cost, and how much of it goes unpaid."""
    shortfalls = twin.timeline.shortfalls()
    return {
        key: (abs(change.by), shortfalls[key])
        for card in twin.cards.values()
        for key, place in card.places.items()
        if isinstance(change := place.standing.get(key), Cost)
    }


def _buttons(card):
    """For each kind of click, the choices that a card offers the GM."""
    gone, rows = card["undone_parts"], card["report"]["parts"]
    live = [] if card["undone"] else [row for row in rows if row["key"] not in gone]
    offers = (offer for row in live for offer in row.get("offers", ()))
    return {
        "undo": [{}] * (not card["undone"]) + [{"part": row["key"]} for row in live],
        "restore": [{"part": part} for part in gone if not card["undone"]],
        "confirm": [{}] * (card["waiting"] or card["missed"]),
        "answer": [{"slot": offer["slot"], "choice": offer["choice"]} for offer in offers],
    }


def _follow_ups(card):
    offers = (each for row in card["report"]["parts"] for each in row.get("follow_ups", ()))
    blasts = [each for each in offers if each["action"].get("reaction") == "none"]
    return [] if card["undone"] else blasts


def _choices(sequence, kind):
    for number, card in sequence.cards.items():
        if kind == "follow":
            for offer in _follow_ups(card):
                yield act(offer["action"], *card["actors"], point=offer["point"], follows=number)
        elif kind == "amend":
            if number in sequence.names and not card["undone"]:
                yield {"type": kind, "card": number}
        else:
            button = kind.removesuffix("_part")
            for choice in _buttons(card)[button]:
                if button != "undo" or bool(choice) == (kind == "undo_part"):
                    yield {"type": button, "card": number, **choice}


def _draw_step(sequence, game, luck):
    step = {"n": len(sequence.steps)}
    while True:
        (kind,) = luck.choices(list(WEIGHTS), list(WEIGHTS.values()))
        if kind == "edit":
            return step | {"edit": game.an_edit()}
        if kind == "act":
            name = sequence.names[step["n"]] = game.an_action()
            intent = game.act(name) | ({"hold": True} if luck.random() < 0.2 else {})
            break
        if choices := list(_choices(sequence, kind)):
            intent = luck.choice(choices)
            if kind == "amend":
                intent["action"] = game.act(sequence.names[intent["card"]])["action"]
            break
    if luck.random() < 0.03:
        step["unwritten"] = "ana"
    return step | {"click": intent, "dice": luck.randrange(10_000)}


def play_seed(host, game, seed):
    """Returns the sequence, and what went wrong at its last step if anything did."""
    luck, sequence = random.Random(f"{game} {seed}"), Sequence(host, game)
    drawing = GAMES[game](luck)
    try:
        for _ in range(STEPS):
            sequence.play(_draw_step(sequence, drawing, luck))
    except Disagreement as problem:
        return sequence, str(problem)
    return sequence, None


def replay(host, game, steps):
    sequence = Sequence(host, game)
    try:
        for step in steps:
            sequence.play(step)
    except Disagreement as problem:
        return sequence, str(problem)
    return sequence, None


def shrink(host, game, steps):
    """A failing sequence from which no step, and no hold, can be left out, told a step a line."""
    while shorter := next(_still_failing(host, game, steps), None):
        steps = shorter
    return "\n".join([*map(json.dumps, steps), replay(host, game, steps)[1]])


def _still_failing(host, game, steps):
    for at, step in reversed(list(enumerate(steps))):
        simpler = [[]]
        if step.get("click", {}).get("hold"):
            simpler.append([step | {"click": step["click"] | {"hold": False}}])
        for instead in simpler:
            sequence, problem = replay(host, game, [*steps[:at], *instead, *steps[at + 1 :]])
            if problem:
                yield sequence.steps
