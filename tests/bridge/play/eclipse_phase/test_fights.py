"""Fights through the journal: ammunition, remembered choices, new targets, ticks and undo."""

import json
from itertools import permutations
from random import Random

import msgspec
import pytest

from ep_bridge.i18n import render
from ep_rules.eclipse_phase.combat.wielded_weapon import loads
from ep_rules.eclipse_phase.model.character import Moxie
from ep_rules.eclipse_phase.model.items import Armor, Gear
from ep_rules.eclipse_phase.model.tables import MODIFIERS
from ep_rules.phrases import Phrase
from support.bridge.random_play import Evening
from support.bridge.relay import GM, PLAYER, Relay, act, attack, bar, on
from support.rules.fighters import at, fighter
from support.suite import sweep

PISTOL, SMG, FRAG = "medium-pistol", "submachine-gun", "frag-minigrenade"
ARSENAL = (PISTOL, SMG, FRAG, "shock-baton", "torch", "stunner", "seeker-pistol-micromissile")
HIT = {"actor0.attack": 24, "target0.defense": 71, "target1.defense": 71}


@pytest.fixture
def relay(host):
    host.faces |= HIT
    sheets = {name: fighter(*ARSENAL) for name in ("vesper", "ann", "bob", "cy")}
    return Relay(host.line(), owned=["vesper", "ann"], **sheets)


def shot(*targets, weapon=PISTOL, mode=None, **fields):
    return act(attack(weapon, habit={"mode": mode}, **fields), "vesper", targets=list(targets))


def gear(relay, weapon=PISTOL):
    return relay.actors["vesper"]["gear"][weapon]


def tick(*actors, moment="turn_end"):
    return act({"type": "ep.tick", "moment": moment}, *actors)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_undoing_values_in_any_order_leaves_the_latest_that_stands(relay, order):
    modes = ["BF", "SA", "FA"]
    cards = [relay.play(shot(weapon=SMG, mode=mode)) for mode in modes]
    standing = [0, 1, 2]

    for index in order:
        relay.play(on(cards[index], "undo"))
        standing.remove(index)
        assert gear(relay, SMG)["habit"]["mode"] == (modes[standing[-1]] if standing else None)


def test_a_value_that_was_typed_over_is_not_taken_back(relay):
    card = relay.play(act({"type": "ep.reload", "weapon": PISTOL, "ammo": "zap-ammo"}, "vesper"))
    gear(relay)["ammo"] = "bug-ammo"

    relay.play(on(card, "undo"))

    assert gear(relay)["ammo"] == "bug-ammo"


def test_an_amendment_cannot_fire_rounds_that_have_gone_since(relay):
    """EP-FIRE-5."""
    first = relay.play(shot("ann"))
    relay.play(shot("bob", mode="FA"))
    burst = attack(PISTOL, habit={"mode": "BF"})

    assert relay.refusal(on(first, "amend", action=burst)) == "cannot_pay"
    assert gear(relay)["spent"] == 11


RELOAD = act({"type": "ep.reload", "weapon": PISTOL}, "vesper")


def test_undoing_a_shot_from_an_old_magazine_adds_nothing_to_the_new_one(relay):
    first = relay.play(shot(mode="BF"))
    reloaded = relay.play(RELOAD)
    relay.play(shot(mode="BF"))

    relay.play(on(first, "undo"))
    assert gear(relay)["spent"] == 3
    relay.play(on(reloaded, "undo"))
    assert gear(relay)["spent"] == 3


def test_rounds_that_an_amendment_adds_come_from_the_old_magazine(relay):
    first = relay.play(shot(mode="SA"))
    relay.play(RELOAD)
    relay.play(shot(mode="BF"))
    first = relay.play(on(first, "amend", action=attack(PISTOL, habit={"mode": "BF"})))
    assert gear(relay)["spent"] == 3

    relay.play(on(first, "undo"))

    assert gear(relay)["spent"] == 3


def test_amending_an_old_shot_down_and_back_leaves_the_new_magazine_alone(relay):
    first = relay.play(shot(mode="FA"))
    relay.play(RELOAD)
    relay.play(shot(mode="FA"))

    for mode in ("BF", "FA"):
        first = relay.play(on(first, "amend", action=attack(PISTOL, habit={"mode": mode})))
        assert gear(relay)["spent"] == 10


def test_a_reload_amended_to_another_weapon_does_not_cover_the_shots_since(relay):
    relay.play(shot(mode="SA"))
    relay.play(shot(weapon=SMG, mode="BF"))
    reloaded = relay.play(RELOAD)
    since = relay.play(shot(weapon=SMG, mode="BF"))
    relay.play(on(reloaded, "amend", action={"type": "ep.reload", "weapon": SMG}))
    assert gear(relay, SMG)["spent"] == 3

    relay.play(on(since, "undo"))

    assert gear(relay, SMG)["spent"] == 0


@pytest.mark.parametrize("seed", range(10))
def test_a_magazine_always_holds_what_the_standing_shots_and_reloads_leave(relay, seed):
    luck, standing = Random(seed), []
    relay.play(shot(mode="SA"))
    # No more than twelve shots, so that the magazine never runs out.
    for step in luck.sample(["shot", "shot", "reload", "undo"] * 5, 20):
        if step == "shot":
            standing.append((step, relay.play(shot(mode="SA"))))
        elif step == "reload" and gear(relay)["spent"]:
            standing.append((step, relay.play(RELOAD)))
        elif standing:
            relay.play(on(standing.pop(luck.randrange(len(standing)))[1], "undo"))
        spent = 1
        for played, _ in standing:
            spent = spent + 1 if played == "shot" else 0
        assert gear(relay)["spent"] == spent


def test_new_targets_take_the_dice_of_the_slots_that_they_fill(relay, host):
    host.faces |= {"target0.damage.0": 1, "target1.damage.0": 2}
    card = relay.play(shot("ann", "bob", mode="BF"), table={"profile": "core-3"})
    host.rolled.clear()

    card = relay.play(on(card, "amend", action=card["action"], targets=["bob", "cy"]))

    assert [relay.hurt(name)[0] for name in ("ann", "bob", "cy")] == [0, 9, 8]
    assert host.rolled == []
    relay.play(on(card, "amend", action=card["action"], targets=["bob"]))
    assert [relay.hurt(name)[0] for name in ("ann", "bob", "cy")] == [0, 9 + 5, 0]


def test_two_questions_can_be_answered_from_one_revision_but_each_only_once(relay):
    asking = {"table": {"profile": "core-3", "defence": "ask"}}
    card = relay.play(shot("ann", "bob", mode="BF"), PLAYER, **asking)
    ann, bob = (on(card, "answer", slot=f"target{n}.guard", choice="fray") for n in (0, 1))

    assert relay.refusal(bob, PLAYER) == "not_owner"
    relay.play(ann, PLAYER)
    assert (relay.hurt("ann")[0], relay.hurt("bob")[0]) == (12, 0)
    relay.play(bob, GM)
    assert relay.hurt("bob")[0] == 12
    assert relay.refusal(ann, PLAYER) == "stale_card"


def test_damage_can_wait_for_the_gm_but_ammunition_does_not(relay, host):
    waiting = {"table": {"profile": "core-3", "damage": "confirm"}}
    card = relay.play(shot("ann", mode="BF"), **waiting)

    assert (card["waiting"], relay.hurt("ann")[0], gear(relay)["spent"]) == (True, 0, 3)
    relay.play(on(card, "confirm"))
    assert relay.hurt("ann")[0] == 17
    host.faces["actor0.attack"] = 90
    assert not relay.play(shot("ann", mode="SA"), **waiting)["waiting"]


def test_a_lapsed_condition_is_revived_by_undo(relay):
    """EP-ATK-3."""
    brace = act({"type": "ep.full_defense"}, "ann")
    relay.play(brace)
    relay.play(on(relay.play(tick("ann", moment="phase_start")), "undo"))
    assert relay.derived["ann"]["statuses"] == ["full_defense"]
    ended = relay.play(tick("ann", moment="phase_start"))
    assert (relay.derived["ann"]["statuses"], relay.derived["ann"]["ticks"]) == ([], False)

    again = relay.play(brace)
    relay.play(on(ended, "undo"))
    relay.play(on(again, "undo"))

    assert relay.derived["ann"]["statuses"] == ["full_defense"]


def test_an_amendment_leaves_a_condition_its_age(relay, host):
    """EP-SPEC-6."""
    host.faces["target0.shock"] = 98
    card = relay.play(shot("ann", weapon="stunner"))
    relay.play(tick("ann"))
    relay.play(on(card, "amend", action=attack("stunner", situation={"cover": "minor"})))

    (entry,) = (c for c in relay.actors["ann"]["conditions"].values() if c["kind"] == "shocked")
    assert (entry["age"], entry["duration"]) == (1, 66)


class Brawl(Evening):
    def sheet(self):
        rng = self.dice
        return fighter(
            *ARSENAL,
            totals={"clubs": 70},
            moxie=Moxie(rng.randint(0, 3), 3),
            damage=rng.choice([0, 0, 9]),
            armor=[Armor("Vest", 9, 12)],
            gear={"spent": rng.randint(0, 3)},
            suffers=rng.sample(["burning", "suffocating", "dazed"], rng.randint(0, 1)),
        )

    def attack(self, weapon):
        rng = self.dice
        graded = rng.choice(list(MODIFIERS.situation))
        situation = {graded: rng.choice(list(MODIFIERS.situation[graded]))}
        situation["dodge_blast"] = rng.random() < 0.3
        mode = rng.choice([None, "SA", "BF", "FA", "suppress"]) if weapon in (PISTOL, SMG) else None
        return attack(
            weapon, habit={"mode": mode, "gravity": rng.choice([1, 0.5])}, situation=situation
        )

    def new(self):
        rng = self.dice
        actor, *others = rng.sample(self.names, rng.choice([2, 2, 2, 3]))
        weapon = rng.choice(ARSENAL)
        load = rng.choice([None, *loads(self.sheets[actor].items[weapon])[:12]])
        point = msgspec.to_builtins(at(rng.randint(0, 7), rng.randint(0, 7)))
        return rng.choice(
            [
                *[act(self.attack(weapon), actor, targets=others)] * 4,
                act(self.attack(rng.choice([FRAG, SMG, "torch"])), actor, point=point),
                act({"type": "ep.reload", "weapon": weapon, "ammo": load}, actor),
                act({"type": "ep.full_defense"}, actor),
                act({"type": "ep.escape"}, actor, targets=others),
                act(bar(rng.randint(1, 30)), actor),
                tick(*self.names, moment=rng.choice(["turn_end", "phase_start"])),
            ]
        )

    def amendments(self, card):
        if card["action"]["type"] != "ep.attack":
            return []
        rng = self.dice
        targets = rng.choice([None, rng.sample(self.names, 1), rng.sample(self.names, 2)])
        return [
            on(card, "amend", action=self.attack(card["action"]["weapon"]), targets=targets)
        ] * 2


@pytest.mark.parametrize("seed", range(sweep(5, 20)))
def test_undoing_a_random_fight_in_any_order_restores_every_actor(host, seed):
    brawl = Brawl(host, seed)
    relay = brawl.relay

    for _ in range(50):
        brawl.step()
        for sheet in relay.actors.values():
            assert all(
                sheet["gear"][w]["spent"] <= sheet["items"][w]["capacity"] for w in (PISTOL, SMG)
            )
    assert len(brawl.cards) > 5
    assert relay.actors != brawl.before
    brawl.undo_everything()

    assert relay.actors == brawl.before


def test_the_first_shot_creates_a_weapons_whole_record_and_undo_leaves_it_blank(relay):
    relay.play(on(relay.play(shot("ann", mode="BF")), "undo"))

    assert gear(relay) == msgspec.json.decode(msgspec.json.encode(Gear()))


def told(card, key="target0"):
    (part,) = (part for part in card["report"]["parts"] if part["key"] == key)
    phrases = [part["verdict"], *(fact["phrase"] for fact in part["facts"])]
    return [render(msgspec.convert(phrase, Phrase), "en") for phrase in phrases]


def test_held_hits_each_tell_the_total_that_they_really_bring(relay):
    cards = [
        relay.play(shot("ann"), table={"damage": "confirm", "profile": "core-3"}) for _ in range(3)
    ]

    last = [relay.play(on(card, "confirm")) for card in cards][-1]

    assert relay.hurt("ann") == (36, 6)
    assert {"Unconscious from damage", "Damage now 36 of 30", "Bleeding"} <= set(told(last))
    assert gear(relay)["spent"] == 3


def test_a_defender_who_is_wounded_while_awaited_defends_wounded(relay):
    asked = relay.play(shot("ann"), table={"defence": "ask"})
    relay.play(act(bar(-6), "ann"))

    card = relay.play(on(asked, "answer", slot="target0.guard", choice="fray"))

    assert card["report"]["parts"][1]["steps"][0]["sum"]["value"] == 40 // 2 - 10
    assert f"Damage now {relay.hurt('ann')[0]} of 30" in told(card)


def test_a_second_shot_at_another_target_leaves_the_first_ones_cover_behind(relay):
    situation = {"cover": "major", "surprised": True, "distance_m": 5, "running": True}

    (second,) = relay.play(shot("ann", situation=situation))["report"]["parts"][0]["follow_ups"]

    same, other = second["action"]["situation"], second["elsewhere"]["situation"]
    assert {key: same[key] for key in situation} == situation
    assert [other[key] for key in situation] == ["none", False, None, True]


def test_a_spray_aimed_at_a_point_can_be_amended_onto_a_bystander(relay):
    relay.actors["vesper"] = json.loads(msgspec.json.encode(fighter("shredder")))
    spots = {"vesper": at(0), "ann": at(8), "bob": at(0, 8)}
    relay.places = msgspec.to_builtins(spots)
    spray = act(attack("shredder"), "vesper", point=relay.places["ann"])
    card = relay.play(spray, bystanders=["ann", "bob"])
    hit = relay.hurt("ann")

    relay.play(on(card, "amend", action=card["action"], targets=["bob"]))

    assert (relay.hurt("ann"), relay.hurt("bob")) == ((0, 0), hit)
    assert hit[0] > 0


def test_a_player_cannot_use_up_anothers_offer(host):
    relay = Relay(host.line(), owned=["rogue"], rogue=fighter(PISTOL), hero=fighter(PISTOL))
    theirs = relay.play(act(attack(PISTOL, habit={"mode": "SA"}), "hero", targets=["rogue"]))
    own = relay.play(act(attack(PISTOL, habit={"mode": "SA"}), "rogue"), PLAYER)

    assert (
        relay.refusal(act(attack(PISTOL), "rogue", follows=theirs["id"]), PLAYER) == "not_offered"
    )
    relay.play(act(attack(PISTOL), "rogue", follows=own["id"]), PLAYER)


def test_a_cost_is_checked_again_when_its_payer_was_edited(host):
    relay = Relay(host.line(), hero=fighter(PISTOL))
    outcome = relay.submit(act(attack(PISTOL), "hero"))["outcome"]
    full = relay.actors["hero"]["items"][PISTOL]["capacity"]
    relay.actors["hero"]["gear"][PISTOL] = {"spent": full}

    again = relay.ask("replan", outcome=outcome["id"], snapshots={"hero": relay.snapshot("hero")})

    assert again["code"] == "cannot_pay"
    card = relay.finish(outcome, refused=["hero"])
    relay.actors["hero"]["gear"][PISTOL] = {"spent": 0}
    relay.play(on(card, "confirm"))
    assert relay.actors["hero"]["gear"][PISTOL]["spent"] == 1
