"""Plays random intents on a bridge in this process, and then undoes them in any order."""

import copy
import random

import msgspec

from ep_bridge.i18n import render
from ep_protocol.messages import FromBridge
from ep_rules.phrases import Phrase
from support.bridge.relay import Relay, act, on
from support.rules.fighters import at


class Evening:
    """Random play among four actors.

    The bridge may refuse an intent, but must never fail on one.
    """

    def __init__(self, host, seed):
        self.dice = rng = random.Random(seed)
        host.bridge = type(host.bridge)(
            host.bridge.pairing, host.bridge.journal, lambda _, faces: rng.randint(1, faces)
        )
        self.sheets = {f"actor{n}": self.sheet() for n in range(4)}
        self.relay, self.names, self.cards = (
            Relay(host.line(), **self.sheets),
            list(self.sheets),
            {},
        )
        self.before = copy.deepcopy(self.relay.actors)
        for n, name in enumerate(self.names):
            self.relay.places[name] = msgspec.to_builtins(at(2 * (n % 2), 2 * (n // 2)))
        self.table = {
            "profile": rng.choice(["quickstart", "core-2", "core-3"]),
            "defence": rng.choice(["roll", "ask"]),
            "damage": rng.choice(["apply", "apply", "confirm"]),
        }

    def sheet(self):
        raise NotImplementedError

    def new(self):
        raise NotImplementedError

    def amendments(self, card):
        raise NotImplementedError

    def on_card(self):
        rng = self.dice
        card = rng.choice(list(self.cards.values())[-6:])
        intents = [
            on(card, "confirm"),
            on(card, "undo", part=rng.choice([None, *card["effective_parts"]])),
        ]
        for part in card["report"]["parts"]:
            intents += [
                on(card, "answer", slot=o["slot"], choice=o["choice"]) for o in part["offers"]
            ]
            intents += [
                act(each["action"], part["who"]["uuid"], targets=card["targets"])
                for each in part["follow_ups"]
            ]
        return rng.choice([*intents, *self.amendments(card)])

    def step(self):
        self.play(self.on_card() if self.cards and self.dice.random() < 0.5 else self.new())

    def play(self, intent):
        reply = self.relay.submit(intent, table=self.table, bystanders=self.names)
        check_reply(reply)
        if reply["type"] == "resolved":
            card = self.relay.finish(reply["outcome"])
            self.cards[card["id"]] = card
        return reply["type"] == "resolved"

    def undo_everything(self):
        standing = [card for card in self.cards.values() if not card["undone"]]
        for card in self.dice.sample(standing, len(standing)):
            assert self.play(on(card, "undo"))


def check_reply(reply):
    """Checks that a reply is within the protocol's bounds, and reads in both languages."""
    for phrase in _phrases_in(reply):
        assert all("{" not in render(phrase, language) for language in ("en", "fr"))
    msgspec.convert(reply, FromBridge)
    assert reply.get("code") not in ("internal", "malformed", "sheet_full"), reply


def _phrases_in(value):
    if isinstance(value, dict) and value.get("type") == "phrase":
        yield msgspec.convert(value, Phrase)
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _phrases_in(inner)
