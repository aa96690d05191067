"""The twin of a table: which of each card's changes stand, and where they took their place."""

from dataclasses import dataclass, field
from typing import NamedTuple

from twin import eclipse_phase, moonlight
from twin.rule import Moment, Timeline
from twin.sheets import comparable, values_of

GAMES = {"ep": eclipse_phase, "ml": moonlight}


class Key(NamedTuple):
    """What stays the same about a change when its card is amended or answered."""

    card: str
    part: str
    actor: str
    label: str


@dataclass
class CardState:
    """`then` has its actors' values when it was rolled, and `found` when it was applied.

    `places` gives the moment of each change that it has ever made.
    """

    shown: dict
    actors: list
    targets: list
    action: dict
    follows: str | None
    then: dict
    found: dict
    rolled: Moment
    landed: Moment | None
    undone: bool = False
    undone_parts: set = field(default_factory=set)
    places: dict = field(default_factory=dict)

    def meant(self):
        game = GAMES[self.action["type"].partition(".")[0]]
        return {
            Key(self.shown["id"], each.part, each.actor, each.label): each
            for each in game.meaning(self)
        }


class Twin:
    """It is told what was clicked and typed, and what the card shows. It never sees a patch."""

    def __init__(self, sheets):
        self.timeline, self.cards = Timeline({}), {}
        for actor, sheet in sheets.items():
            self.add(actor, sheet)

    def add(self, actor, sheet):
        self.timeline.start[actor] = values_of(sheet)

    def values(self, actor):
        return self.timeline.values(actor)

    def edit(self, actor, name, typed):
        self.timeline.edit(actor, name, typed)

    def differences(self, actor, sheet):
        """For each value on which a stored sheet disagrees: its name, as stored, and as due."""
        found, due = comparable(values_of(sheet)), comparable(self.values(actor))
        names = sorted(found.keys() | due.keys())
        return [(n, found.get(n, 0), due.get(n, 0)) for n in names if found.get(n) != due.get(n)]

    def click(self, intent, shown, unwritten=()):
        """`shown` is the card after the click. Foundry refused to write the `unwritten` actors."""
        kind, now = intent["type"], self.timeline.moment()
        if kind == "act":
            self.cards[shown["id"]] = self._new_card(intent, shown, now)
        card = self.cards[shown["id"]]
        card.shown = shown
        if kind == "amend":
            card.action = intent["action"]
        elif kind == "confirm" and not card.landed:
            card.landed, card.found = now, {actor: self.values(actor) for actor in card.then}
        elif kind == "undo" and intent.get("part") is None:
            card.undone = True
        elif kind == "undo":
            card.undone_parts.add(intent["part"])
            # Undoing the last of its rows undoes a card.
            card.undone = shown["undone"]
        elif kind == "restore":
            card.undone_parts.remove(intent["part"])
            card.undone = False
        self._settle(card, now, unwritten, amended=kind == "amend")
        if card.undone or not _offers_follow_up(shown):
            for later in self.cards.values():
                if later.follows == shown["id"]:
                    later.undone = True
                    self._settle(later, now, unwritten, amended=False)

    def _new_card(self, act, shown, now):
        actors, targets = act["actors"], act.get("targets") or []
        then = {actor: self.values(actor) for actor in (*actors, *targets)}
        held = act.get("hold") or act.get("mode") == "blind" or moonlight.waits(act["action"])
        action, follows, landed = act["action"], act.get("follows"), None if held else now
        return CardState(shown, actors, targets, action, follows, then, then, now, landed)

    def _settle(self, card, now, unwritten, *, amended):
        meant = {key: each for key, each in card.meant().items() if each.certain or card.landed}
        for key in meant:
            if amended and key not in card.places and key.actor not in unwritten:
                card.places[key] = card.landed or card.rolled
        for key in [*meant, *(card.places.keys() - meant.keys())]:
            if key.actor in unwritten:
                continue
            stands = key in meant and not card.undone and key.part not in card.undone_parts
            place = card.places.setdefault(key, now) if stands else card.places.get(key)
            if place is None:
                continue
            before = place.standing.pop(key, None)
            after = meant[key].change if stands else None
            if after:
                place.standing[key] = after
                place.touch(key.actor, after)
            if after != before:
                now.touch(key.actor, after or before)


def _offers_follow_up(shown):
    return any(part.get("follow_ups") for part in shown["report"]["parts"])
