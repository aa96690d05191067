"""What an opponent rolls in Moonlight. Every die is a success, so a tally is a pool's size."""

import pytest

from ep_rules.moonlight.conflicts import ConflictSheet, Participant
from ep_rules.moonlight.sheets import MoonlightSheet, MoonlightSkill, MoonlightTrait
from support.bridge.relay import PLAYER, Relay, act, on


def skilled(**scores):
    return {name: MoonlightSkill(name, score) for name, score in scores.items()}


@pytest.fixture
def relay(host):
    traits = {"sly": MoonlightTrait("Sly", uses=1)}
    sides = {"p": Participant("ana", "a"), "q": Participant("guard", "b")}
    return Relay(
        host.line(),
        owned=["ana"],
        ana=MoonlightSheet(skills=skilled(stealth=4, guts=3, medicine=2), traits=traits, karma=2),
        guard=MoonlightSheet(skills=skilled(guts=2, perception=5, medicine=0)),
        dummy=MoonlightSheet(skills=skilled(guts=0)),
        brawl=ConflictSheet(participants=sides),
    )


def oppose(skill, *, helpful=(), **fields):
    return {"type": "ml.oppose", "draw": {"skill": skill, "helpful": helpful}, **fields}


def tallies(card):
    return [part["tally"] for part in card["report"]["parts"]]


def offered(card):
    return [offer["choice"] for offer in card["report"]["parts"][-1]["offers"]]


def answer(card, choice):
    return on(card, "answer", slot="target0.skill", choice=choice)


def lacks_dice(part):
    return any(fact["phrase"]["key"] == "ml.unskilled" for fact in part["facts"])


@pytest.mark.parametrize(
    ("action", "choices"),
    [
        (oppose("stealth"), ["perception", "guts", "no_skill"]),
        (oppose("medicine"), ["perception", "guts", "no_skill"]),
        (oppose("guts", against={"skill": "stealth"}), ["perception", "guts", "no_skill"]),
        (oppose("guts", their_choice=True), ["perception", "guts"]),
    ],
    ids=["not on the sheet", "listed at 0", "named by the roller", "their choice"],
)
def test_an_opponent_is_asked_which_of_their_own_skills_they_roll(relay, action, choices):
    card = relay.play(act(action, "ana", targets=["guard"]), PLAYER)

    assert (offered(card), tallies(card)[1]) == (choices, None)
    assert relay.refusal(answer(card, "guts"), PLAYER) == "not_owner"
    assert tallies(relay.play(answer(card, "perception")))[1] == 5


@pytest.mark.parametrize(
    ("action", "foe", "pool"),
    [
        (oppose("guts"), "guard", 2),
        (oppose("stealth", against={"skill": "perception"}), "guard", 5),
        (oppose("stealth", against={"skill": "medicine"}), "guard", 0),
        (oppose("stealth", their_choice=True), "dummy", 0),
    ],
)
def test_nobody_is_asked_when_there_is_no_choice_and_an_empty_pool_is_told(
    relay, action, foe, pool
):
    theirs = relay.play(act(action, "ana", targets=[foe]))["report"]["parts"][1]

    assert (theirs["tally"], theirs["awaited"], lacks_dice(theirs)) == (pool, False, pool == 0)


def test_the_roller_pays_once_and_the_choice_outlives_an_amendment(relay):
    before = relay.backup()[0]
    card = relay.play(act(oppose("stealth", helpful=["sly"]), "ana", targets=["guard"]), PLAYER)
    card = relay.play(answer(card, "guts"))
    assert (tallies(card), relay.actors["ana"]["karma"]) == ([5, 2], 1)

    card = relay.play(on(card, "amend", action=oppose("stealth")))
    assert (tallies(card), relay.actors["ana"]["karma"]) == ([4, 2], 2)
    card = relay.play(on(card, "amend", action=oppose("stealth", against={"skill": "perception"})))
    assert tallies(card) == [4, 5]

    relay.play(on(card, "undo"))
    assert relay.actors == before


def test_a_conflict_says_who_has_no_dice_in_its_skill(relay):
    """ML-CONF-4 names the skill, so nobody is asked."""
    reserves = relay.play(act({"type": "ml.reserves"}, "ana", "guard", targets=["brawl"]))
    exchange = relay.play(act({"type": "ml.exchange"}, "ana", targets=["guard", "brawl"]))

    assert [lacks_dice(card["report"]["parts"][1]) for card in (reserves, exchange)] == [True, True]
