"""For each game: who is at the table, what they may do, and what they may type over."""

from msgspec import to_builtins

from ep_rules.eclipse_phase.character import Armor, Moxie
from ep_rules.moonlight.challenges import ChallengeSheet
from ep_rules.moonlight.conflicts import ConflictSheet, Participant
from ep_rules.moonlight.sheets import Competence, MoonlightSheet, MoonlightTrait, Network
from support.arms import at, fighter
from support.relay import act, attack, bar, damage, skill_test

GUN, GRENADE, BATON = "medium-pistol", "frag-standard-grenade", "shock-baton"
MINUTE, HOUR, DAY = 60, 3600, 86400


class Game:
    """A theme is a few actions and the values that they change, so that their cards collide."""

    places = {}

    def __init__(self, luck):
        self.luck = luck
        self.chosen = luck.sample(list(self.themes), luck.choice([1, 1, 2, len(self.themes)]))

    def an_action(self):
        return self.luck.choice(self.themes[self.luck.choice(self.chosen)][0].split())

    def an_edit(self):
        name = self.luck.choice(self.themes[self.luck.choice(self.chosen)][1].split())
        return [self.pair()[0], name, self.luck.choice(self.typed[name])]

    def pair(self):
        return self.luck.choice([("ana", "bob")] * 3 + [("bob", "ana")])

    def some(self):
        one, other = self.pair()
        return self.luck.choice([(one,), (one,), (one, other)])

    def act(self, name):
        return getattr(self, name)()

    def amendment(self, name, card):
        return {"action": self.act(name)["action"]}


class EclipsePhase(Game):
    places = {"ana": to_builtins(at(0)), "bob": to_builtins(at(1)), "cy": to_builtins(at(0, 1))}
    themes = {
        "body": ("hit hit heal heal time tick treat", "damage damage wounds conditions"),
        "mind": ("shock shock soothe time", "stress traumas lasting"),
        "favors": ("favor favor time", "rep.at lasting"),
        "moxie": ("go_first go_first test horror refresh refresh", "moxie moxie moxie_max"),
        "ammunition": ("shoot shoot shoot reload", f"spent.{GUN} spent.{GUN} ammo.{GUN}"),
        "fight": ("shoot stun throw brace tick time heal refresh", "damage moxie conditions"),
    }
    typed = {
        **dict.fromkeys(("damage", "stress"), (0, 0, 2, 5, 9, 20)),
        **dict.fromkeys(("wounds", "traumas"), (0, 0, 1, 2)),
        **dict.fromkeys(("moxie", "moxie_max"), (0, 1, 2, 3, 4)),
        f"spent.{GUN}": (0, 0, 3, 9, 12),
        f"ammo.{GUN}": (None, "armor-piercing-ammo", "hollow-point-ammo"),
        "conditions": ("knocked_down", "unconscious", "dazed", None, None),
        "lasting": (None,),
        "rep.at": (0, 8, 45, 99),
    }

    @staticmethod
    def sheets():
        def person(**more):
            hardening = {"betrayal": 4, "isolation": 4, "helplessness": 3}
            totals = {"clubs": 60, "perception": 50, "medicine_paramedic": 70, "networking": 60}
            arms = (GUN, GRENADE, BATON)
            return fighter(
                *arms, totals=totals, moxie=Moxie(3, 3), hardening=hardening, rep={"at": 25}, **more
            )

        return {"ana": person(), "bob": person(armor=[Armor("Vest", 6, 8)]), "cy": person()}

    def amendment(self, name, card):
        amended = super().amendment(name, card)
        if name in ("shoot", "stun") and self.luck.random() < 0.3:
            others = sorted(self.places.keys() - {*card["actors"], *card["targets"]})
            amended["targets"] = others
        return amended

    def _amount(self):
        return self.luck.choice(["2", "4", "4", "5", "7", "13", "1d10", "2d10+1"])

    def hit(self):
        kind = self.luck.choice(["direct", "direct", "kinetic"])
        return act(damage(self._amount(), kind), *self.some())

    def shock(self):
        return act(damage(self._amount(), "stress"), *self.some())

    def heal(self, name="health"):
        return act(bar(self.luck.choice([-7, -3, 2, 4, 4, 10, 30]), name), self.pair()[0])

    def soothe(self):
        return self.heal("lucidity")

    def treat(self):
        patient, healer = self.pair()
        return act({"type": "ep.treat", "anyway": True}, healer, targets=[patient])

    def time(self):
        seconds = self.luck.choice([6, MINUTE, HOUR, HOUR, 2 * HOUR, DAY, 4 * DAY, 35 * DAY])
        action = {"type": "ep.pass_time", "seconds": seconds, "flat": self.luck.random() < 0.5}
        return act(action, *self.some())

    def tick(self):
        return act({"type": "ep.tick", "moment": "whole_turn"}, self.pair()[0])

    def brace(self):
        return act({"type": "ep.full_defense"}, *self.some())

    def go_first(self):
        action = {"type": "ep.go_first", "combat": "fight", "turn": self.luck.randint(1, 9)}
        return act(action | {"phase": 1}, self.pair()[0])

    def test(self):
        return act(skill_test("perception"), *self.some())

    def horror(self):
        action = {
            "type": "ep.stress",
            "cause": self.luck.choice(["betrayal", "isolation", "helplessness"]),
            "amount": self.luck.choice(["1d10", "1d10+2"]),
            "modifier": self.luck.choice([-30, 0, 30, 30]),
        }
        return act(action, *self.some())

    def favor(self):
        action = {"type": "ep.favor", "network": "at", "if_used": "burn"}
        asked = {"level": self.luck.randint(1, 3), "burn": self.luck.choice([0, 5, 10])}
        return act(action | asked, self.pair()[0])

    def refresh(self):
        return act({"type": "ep.refresh_moxie"}, *self.some())

    def _attack(self, weapon, habit, **situation):
        attacker, target = self.pair()
        situation["visibility"] = self.luck.choice(["clear", "clear", "heavy"])
        situation["aim"] = "none" if weapon == BATON else self.luck.choice(["none", "complex"])
        return act(attack(weapon, habit=habit, situation=situation), attacker, targets=[target])

    def shoot(self):
        return self._attack(GUN, {"mode": self.luck.choice(["SA", "SA", "BF", "BF", "FA"])})

    def stun(self):
        return self._attack(BATON, {})

    def throw(self):
        return self._attack(GRENADE, {}, trigger=self.luck.choice(["impact", "timer", "timer"]))

    def reload(self):
        ammo = self.luck.choice([None, None, "armor-piercing-ammo"])
        return act({"type": "ep.reload", "weapon": GUN, "ammo": ammo}, self.pair()[0])


class Moonlight(Game):
    themes = {
        "traits": ("test test test oppose begin", "karma karma uses.x"),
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
        "noticed": (False, True),
        "credits": (0, 100, 400),
        "reputation.at": (-2, 0, 3),
    }

    @staticmethod
    def sheets():
        names = {"guts": 6, "combat": 4, "medicine": 7, "psychosurgery": 6, "infosec": 4}
        person = MoonlightSheet(
            skills={name: Competence(name, score) for name, score in names.items()},
            traits={key: MoonlightTrait(key, level=2) for key in "xyz"},
            reputations={"at": Network("@", 4, 3)},
            credits=300,
        )
        sides = {"ana": Participant("ana", "a"), "bob": Participant("bob", "b")}
        conflicts = dict.fromkeys(("brawl", "feud"), ConflictSheet(participants=sides))
        return {"ana": person, "bob": person, "heist": ChallengeSheet(required=12), **conflicts}

    def _draw(self, skill=""):
        traits = self.luck.sample("xyz", 3)
        helps, hinders = self.luck.choice([(0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (1, 1), (0, 2)])
        return {"skill": skill, "helpful": traits[:helps], "hindering": traits[helps:][:hinders]}

    def _condition(self):
        return self.luck.choice(["morph-wounded", "morph-poisoned", *["ego-infected"] * 2])

    def _conflict(self):
        return self.luck.choice(["brawl", "brawl", "brawl", "feud"])

    def test(self):
        return act({"type": "ml.test", "draw": self._draw("guts")}, self.pair()[0])

    def attempt(self):
        stage, difficulty = self.luck.choice(["primary", "secondary"]), self.luck.randint(1, 4)
        action = {"type": "ml.test", "stage": stage, "difficulty": difficulty}
        return act(action | {"draw": self._draw("guts")}, self.pair()[0], targets=["heist"])

    def oppose(self):
        one, other = self.pair()
        action = {"type": "ml.oppose", "draw": self._draw("guts"), "against": self._draw("guts")}
        return act(action, one, targets=[other])

    def begin(self):
        span = self.luck.choice(["scene", "scenario"])
        return act({"type": "ml.begin", "span": span}, "ana", "bob")

    def inflict(self):
        condition = self._condition()
        n = self.luck.randint(1, 3) if condition == "ego-infected" else 1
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
        return act({"type": "ml.conceal", "difficulty": self.luck.randint(1, 4)}, self.pair()[0])

    def acquire(self):
        bought = self.luck.randint(0, 2)
        purchase = {"economy": "transitional", "price": 1500, "points_bought": bought}
        return act({"type": "ml.acquire", "reputation": "at", "purchase": purchase}, self.pair()[0])

    def reserves(self):
        draws = [{"modifier": self.luck.choice([-3, 0, 4])} for _ in range(2)]
        actors = self.luck.choice([("ana", "bob"), ("ana", "bob"), self.some()])
        action = {"type": "ml.reserves", "draws": draws[: len(actors)]}
        return act(action, *actors, targets=[self._conflict()])

    def exchange(self):
        one, other = self.pair()
        action = {"type": "ml.exchange", "extra_damage": self.luck.choice([0, 1, 4])}
        return act(action, one, targets=[other, self._conflict()])

    def close(self):
        return act({"type": "ml.close"}, self._conflict(), targets=["ana", "bob"])


GAMES = {"eclipse-phase": EclipsePhase, "moonlight": Moonlight}
