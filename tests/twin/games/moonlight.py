"""Projet Moonlight's characters, random actions and hand edits, for the seeded sequences."""

from ep_rules.moonlight.challenges import ChallengeSheet
from ep_rules.moonlight.conflicts import ConflictSheet, Participant
from ep_rules.moonlight.sheets import MoonlightSheet, MoonlightSkill, MoonlightTrait, Network
from support.bridge.relay import act
from twin.games.game import Game


class Moonlight(Game):
    themes = {
        "traits": ("test test group psi oppose begin", "karma karma uses.x readied.x"),
        "conditions": (
            "inflict inflict clear recover conceal",
            "stage.morph-wounded stage.ego-infected noticed",
        ),
        "reputation": ("acquire acquire begin", "credits attempts reputation.at"),
        "conflict": ("reserves " * 5 + "exchange " * 12 + "close", "reserve"),
        "challenge": ("attempt", "karma"),
    }
    typed = {
        **dict.fromkeys(("karma", "attempts", "reserve"), (0, 1, 2, 4)),
        **dict.fromkeys(("uses.x", "stage.morph-wounded", "stage.ego-infected"), (0, 1, 2)),
        "readied.x": ("helps", "helps", "hinders", "idle"),
        "noticed": (False, True),
        "credits": (0, 100, 400),
        "reputation.at": (-2, 0, 3),
    }

    @staticmethod
    def sheets():
        names = {"guts": 6, "combat": 4, "medicine": 7, "psychosurgery": 6, "infosec": 4}
        person = MoonlightSheet(
            skills={name: MoonlightSkill(name, score) for name, score in names.items()},
            traits={key: MoonlightTrait(key, level=2) for key in "xyz"},
            reputations={"at": Network("@", 4, 3)},
            credits=300,
            is_async=True,
        )
        sides = {"ana": Participant("ana", "a"), "bob": Participant("bob", "b")}
        conflicts = dict.fromkeys(("brawl", "feud"), ConflictSheet(participants=sides))
        return {"ana": person, "bob": person, "heist": ChallengeSheet(required=12), **conflicts}

    def _draw(self, skill=""):
        traits = self.rng.sample("xyz", 3)
        helps, hinders = self.rng.choice([(0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (1, 1), (0, 2)])
        return {"skill": skill, "helpful": traits[:helps], "hindering": traits[helps:][:hinders]}

    def _condition(self):
        return self.rng.choice(["morph-wounded", "morph-poisoned", *["ego-infected"] * 2])

    def _conflict(self):
        return self.rng.choice(["brawl", "brawl", "brawl", "feud"])

    def test(self):
        return act({"type": "ml.test", "draw": self._draw("guts")}, self.pair()[0])

    def group(self):
        action = {"type": "ml.group_test", "skill": "guts", "called": self.rng.random() < 0.7}
        return act(action, *self.some())

    def psi(self):
        return act({"type": "ml.psi", "draw": self._draw("guts")}, self.pair()[0])

    def attempt(self):
        stage, difficulty = self.rng.choice(["primary", "secondary"]), self.rng.randint(1, 4)
        action = {"type": "ml.test", "stage": stage, "difficulty": difficulty}
        return act(action | {"draw": self._draw("guts")}, self.pair()[0], targets=["heist"])

    def oppose(self):
        one, other = self.pair()
        action = {"type": "ml.oppose", "draw": self._draw("guts"), "against": self._draw("guts")}
        return act(action, one, targets=[other])

    def begin(self):
        span = self.rng.choice(["scene", "scenario"])
        return act({"type": "ml.begin", "span": span}, "ana", "bob")

    def inflict(self):
        condition = self._condition()
        n = self.rng.randint(1, 3) if condition == "ego-infected" else 1
        return act({"type": "ml.inflict", "condition": condition, "n": n}, *self.some())

    def clear(self):
        action = {"type": "ml.inflict", "condition": self._condition(), "clear": True}
        return act(action, self.pair()[0])

    def recover(self):
        patient, healer = self.pair()
        return act(
            {"type": "ml.recover", "condition": self._condition()}, healer, targets=[patient]
        )

    def conceal(self):
        return act({"type": "ml.conceal", "difficulty": self.rng.randint(1, 4)}, self.pair()[0])

    def acquire(self):
        bought = self.rng.randint(0, 2)
        purchase = {"economy": "transitional", "price": 1500, "points_bought": bought}
        return act({"type": "ml.acquire", "reputation": "at", "purchase": purchase}, self.pair()[0])

    def reserves(self):
        draws = [{"modifier": self.rng.choice([-3, 0, 4])} for _ in range(2)]
        actors = self.rng.choice([("ana", "bob"), ("ana", "bob"), self.some()])
        action = {"type": "ml.reserves", "draws": draws[: len(actors)]}
        return act(action, *actors, targets=[self._conflict()])

    def exchange(self):
        one, other = self.pair()
        action = {"type": "ml.exchange", "extra_damage": self.rng.choice([0, 1, 4])}
        return act(action, one, targets=[other, self._conflict()])

    def close(self):
        return act({"type": "ml.close"}, self._conflict(), targets=["ana", "bob"])
