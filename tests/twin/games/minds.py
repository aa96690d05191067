"""Random Eclipse Phase actions on minds: psi, hacking, therapy and resleeving."""

from support.bridge.relay import act
from twin.games.game import Game

OPERATIONS = (
    *("access", "shut_down", "shut_down", "upgrade", "upgrade", "crash_ai", "crash_infomorph"),
    *(
        "crash_infomorph",
        "wipe",
        "hunt",
        "relogin",
        "reduce",
        "reduce",
        "lockout",
        "reboot",
        "leave",
    ),
)


class Minds(Game):
    morphs = ("body", "spare", "clone")
    inward = ("qualia", "downtime", "static")
    outward = ("psychic-stab", "spam", "charisma", "mindlink", "ego-sense", "subliminal")

    def focus(self):
        sleight = self.rng.choice([*self.inward, "downtime"])
        return act({"type": "ep.sleight", "sleight": sleight}, self.pair()[0])

    def assail(self):
        user, target = self.pair()
        action = {"type": "ep.sleight", "sleight": self.rng.choice(self.outward)}
        return act(action | {"willing": self.rng.random() < 0.4}, user, targets=[target])

    def intrude(self):
        action = {
            "type": "ep.intrude",
            "system": self.rng.choice(["Airlock", "Reactor"]),
            "account": self.rng.choice(["user", "admin", "admin"]),
            "brute": self.rng.random() < 0.25,
            "quality": 30,
            "monitor": self.rng.choice([0, 30]),
        }
        return act(action, self.pair()[0])

    def hack(self):
        """An operation in a system. Everyone starts with an intrusion in "vault"."""
        hacker = self.pair()[0]
        action = {
            "type": "ep.hack",
            "intrusion": self.rng.choice(["vault", *self.made("ep.intrude", hacker) * 2]),
            "operation": self.rng.choice(OPERATIONS),
            "monitor": 30,
        }
        modifier = {"value": self.rng.choice([-30, 0, 40])}
        return act(action | {"circumstances": {"modifiers": [modifier]}}, hacker)

    def _on_patient(self, action):
        patient, doctor = self.pair()
        return act(action, doctor, targets=[patient])

    def therapy(self):
        return self._on_patient({"type": "ep.therapy", "points": self.rng.choice([0, 0, 3])})

    def surgery(self):
        action = {"type": "ep.psychosurgery", "amount": self.rng.choice(["0", "2", "1d10"])}
        return self._on_patient(action | {"therapeutic": self.rng.random() < 0.7})

    def merge(self):
        return self._on_patient({"type": "ep.merge", "hours": self.rng.choice([1, 30, 400])})

    def resleeve(self, ego=None, **more):
        action = {
            "type": "ep.resleeve",
            "morph": self.rng.choice(self.morphs),
            "continuity": self.rng.choice([None, None, "violent", "fork"]),
            "modifier": self.rng.choice([-20, 0, 30]),
        }
        return act(action | more, ego or self.pair()[0])

    def back_up(self):
        return act({"type": "ep.back_up"}, *self.some())

    def restore(self):
        ego = self.pair()[0]
        if not (made := self.made("ep.back_up", ego)):
            return act({"type": "ep.back_up"}, ego)
        return self.resleeve(ego, backup=self.rng.choice(made))
