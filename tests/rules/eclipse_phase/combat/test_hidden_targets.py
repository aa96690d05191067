"""The GM may aim anyone at a hidden token. Their row, which players read, must not describe it."""

import pytest
from msgspec.structs import replace

from ep_bridge.i18n import render
from ep_rules.eclipse_phase.model.ongoing import Ongoing
from ep_rules.eclipse_phase.psi.use_sleight import UseSleight
from ep_rules.report import total
from ep_rules.visibility import for_players
from support.rules.fighters import Played, at, battle, declare, fighter
from support.rules.played import async_

PISTOL = "medium-pistol"


def played(action, attacker, *targets, npc=False):
    """The last target is hidden."""
    context = battle(attacker, *targets)
    (actor,), (*others, last) = context.actors, context.targets
    actor = replace(actor, who=replace(actor.who, npc=npc))
    last = replace(last, who=replace(last.who, hidden=True, npc=True))
    return Played(action, replace(context, actors=(actor,), targets=(*others, last)))


def reasons(part):
    return [term.reason.key for step in part.steps for term in step.terms]


@pytest.mark.parametrize("npc", [False, True])
def test_players_read_the_same_card_wherever_a_hidden_target_stands(npc):
    shots = [
        played(declare(PISTOL), fighter(PISTOL), (fighter(), at(metres)), npc=npc)
        for metres in (4, 8)
    ]

    near, far = (for_players(each.report, [each.report.parts[0].who]) for each in shots)

    assert near == far
    assert "Short range, 8 m" in shots[1].facts("target0")


def test_a_hidden_targets_modifiers_are_summed_for_the_shooter_and_listed_for_the_gm():
    lying = fighter(suffers=("knocked_down", "zeroed"))

    shot = played(declare(PISTOL), fighter(PISTOL), (lying, at(22)))

    working = shot.parts["actor0"].steps[0]
    told = [(render(term.reason, "en"), term.value) for term in working.terms[1:]]
    assert told == [("Smartlink", 10), ("Circumstances", -10)]
    assert total(working.terms) == working.sum.value == 60
    assert {"range.medium", "modifier.prone", "status.zeroed"} <= {*reasons(shot.parts["target0"])}


@pytest.mark.parametrize("hidden", [False, True])
def test_a_hidden_character_is_told_nothing_secret_of_the_npc_who_shoots_them(hidden):
    context = battle(fighter(PISTOL), (fighter(), at(22)))
    (npc,), (own,) = context.actors, context.targets
    npc = replace(npc, who=replace(npc.who, npc=True, hidden=hidden))
    own = replace(own, who=replace(own.who, hidden=True))

    shot = Played(declare(PISTOL), replace(context, actors=(npc,), targets=(own,)))

    assert "range.medium" in reasons(shot.parts["actor0"])
    assert "range.medium" not in reasons(shot.parts["target0"])
    assert ("Medium range, 22 m" in shot.facts("target0")) != hidden


def test_a_melee_attack_on_two_does_not_reveal_that_one_is_hidden():
    attack = played(declare("unarmed"), fighter(), (fighter(), at(1)), (fighter(), at(-1)))

    assert "reason.melee_targets" not in reasons(attack.parts["actor0"])


def test_a_sleight_reveals_neither_a_hidden_targets_distance_nor_their_static():
    jamming = replace(async_(), lasting={"jam": Ongoing("sleight", "static")})

    scan = played(UseSleight("empathic-scan"), async_("empathic-scan"), (jamming, at(12)))

    secrets = {"psi.distance", "psi.name.static"}
    assert secrets.isdisjoint(reasons(scan.parts["actor0"]))
    assert secrets <= {*reasons(scan.parts["target0"])}
