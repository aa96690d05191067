"""Projet Moonlight through the bridge: rulings, refusals, amendment and undo."""

import copy
import random
import re

import msgspec
import pytest

from ep_bridge.i18n import translations
from ep_rules.moonlight.challenges import ChallengeSheet
from ep_rules.moonlight.conditions import StoredCondition
from ep_rules.moonlight.conflicts import ConflictSheet, Participant
from ep_rules.moonlight.sheets import (
    ICONS,
    MoonlightSheet,
    MoonlightSkill,
    MoonlightTrait,
    Network,
    VehicleSheet,
)
from ep_rules.moonlight.tables import NAMES
from support.bridge.relay import GM, PLAYER, Relay, act, damage, on
from support.examples.option import ROOT
from support.rules.characters import character
from support.suite import sweep

SUMMED = {"moonlight": {"cooperation": "sum_successes"}}


def person(**more):
    skills = {
        "a": MoonlightSkill("Tripes", 3),
        "b": MoonlightSkill("combat", 4),
        "c": MoonlightSkill("Médecine", 5),
    }
    traits = {key: MoonlightTrait(key, level=2) for key in "xyz"}
    own = {"skills": skills, "traits": traits, "reputations": {"at": Network("@", 3, 1)}}
    return MoonlightSheet(**(own | {"karma": 1, "credits": 20_000} | more))


@pytest.fixture
def relay(host):
    sides = {"p": Participant("ana", "a"), "q": Participant("bob", "b", typed=2)}
    return Relay(
        host.line(),
        owned=["ana"],
        ana=person(),
        bob=person(is_async=True),
        synth=person(is_async=True, biological_brain=False),
        wreck=person(conditions={"ego-damaged": StoredCondition(2)}),
        car=VehicleSheet(conditions={"vehicle-damaged": StoredCondition(1)}),
        heist=ChallengeSheet(),
        done=ChallengeSheet(accidents=3),
        brawl=ConflictSheet(participants=sides),
        feud=ConflictSheet(participants=sides),
        riddle=ConflictSheet(kind="blank", participants=sides),
        guard=character(),
    )


def ml(kind, **fields):
    return {"type": f"ml.{kind}", **fields}


def guts(kind="test", *, draw=None, **fields):
    return ml(kind, draw={"skill": "guts", **(draw or {})}, **fields)


def buy(**purchase):
    return ml("acquire", reputation="at", purchase={"economy": "transitional", **purchase})


def reserve_of(relay, name):
    sheet = msgspec.convert(relay.actors[name], MoonlightSheet)
    return sheet.reserve_left, sheet.reserve.max


def tallies(card):
    """An unscripted die is a success, so a tally is also the size of the pool."""
    return [part["tally"] for part in card["report"]["parts"] if part["tally"] is not None]


@pytest.mark.parametrize(
    ("intent", "sender", "code"),
    [
        (act(guts(draw={"helpful": list("xyz")}), "ana"), GM, "ml.too_many_traits"),
        (act(guts(draw={"helpful": ["x"], "hindering": ["x"]}), "ana"), GM, "ml.trait_twice"),
        (act(guts(draw={"helpful": ["w"]}), "ana"), GM, "ml.not_on_sheet"),
        (act(guts(draw={"modifier": 98}), "ana"), GM, "ml.pool_too_large"),
        (act(guts(stage="primary"), "ana", targets=["done"]), GM, "ml.challenge_over"),
        (act(guts(), "wreck"), GM, "ml.makes_no_tests"),
        (act(guts(), "ana", helpers=["wreck"]), GM, "ml.makes_no_tests"),
        (act(guts(draw={"assists": {"bob": {}}}), "ana", helpers=["bob"]), PLAYER, "gm_only"),
        (act(guts(draw={"vehicle": "bob"}), "ana", targets=["bob"]), GM, "ml.no_vehicle"),
        (act(guts(), "car"), GM, "ml.not_a_character"),
        (act(guts("psi"), "synth"), GM, "ml.no_biological_brain"),
        (act(guts("psi"), "ana"), GM, "ml.not_async"),
        (act(guts("conceal", deed="telepathy"), "ana"), GM, "ml.unknown_row"),
        (act(buy(points_bought=2), "ana"), GM, "ml.below_trivial"),
        (
            act(ml("recover", condition="ego-damaged"), "ana", targets=["wreck"]),
            GM,
            "ml.no_recovery",
        ),
        (act(ml("inflict", condition="morph-wounded"), "car"), GM, "ml.wrong_track"),
        (act(ml("exchange"), "ana", targets=["bob", "brawl"]), GM, "ml.no_reserve"),
        (act(guts(), "guard"), GM, "other_game"),
        (act(guts("oppose"), "ana", targets=["guard"]), GM, "other_game"),
        (act(damage(5), "ana"), GM, "other_game"),
        (act(ml("begin"), "ana"), PLAYER, "gm_only"),
        (act(ml("inflict", condition="morph-wounded", clear=True), "ana"), PLAYER, "gm_only"),
        (act(guts(draw={"ignored": ["morph-wounded"]}), "ana"), PLAYER, "gm_only"),
        (
            act(guts("oppose", against={"helpful": ["x"]}), "ana", targets=["bob"]),
            PLAYER,
            "gm_only",
        ),
    ],
)
def test_an_impossible_request_is_refused_before_any_die(host, relay, intent, sender, code):
    assert relay.refusal(intent, sender) == code
    assert host.rolled == []


def test_a_trait_is_free_once_a_scene_and_a_hindrance_earns_karma(relay):
    """ML-TRAIT-1, ML-TRAIT-2, ML-KARMA-1."""
    helped = act(guts(draw={"helpful": ["x"]}), "ana")
    karma = []
    for _ in range(2):
        relay.play(helped)
        karma.append(relay.actors["ana"]["karma"])
    assert karma == [1, 0]
    assert relay.refusal(helped) == "ml.not_enough_karma"
    relay.play(act(ml("begin"), "ana"))
    relay.play(helped)

    card = relay.play(act(guts(draw={"hindering": ["x"]}), "ana"), PLAYER)
    assert relay.actors["ana"]["karma"] == 2
    relay.play(on(card, "amend", action=guts(draw={"hindering": ["x"], "unrewarded": ["x"]})))
    assert relay.actors["ana"]["karma"] == 0


def test_cooperation_and_a_vehicle_change_the_pool(relay):
    """ML-COOP-2, ML-COND-6."""
    together = act(guts(), "ana", helpers=["bob"])

    assert tallies(relay.play(together)) == [4]
    assert tallies(relay.play(together, table=SUMMED)) == [3, 3]
    assert tallies(relay.play(act(guts(draw={"vehicle": "car"}), "ana", targets=["car"]))) == [0]
    chase = guts("oppose", against={"skill": "combat", "vehicle": "car"})
    assert tallies(relay.play(act(chase, "ana", targets=["bob", "car"]))) == [3, 1]


def test_the_gm_declines_a_helper_or_builds_their_pool(relay):
    """ML-COOP-2."""

    def amended(card, **assist):
        return relay.play(on(card, "amend", action=guts(draw={"assists": {"bob": assist}})))

    together = act(guts(), "ana", helpers=["bob", "synth"])
    assert tallies(amended(relay.play(together, PLAYER), declined=True)) == [4]

    card = amended(relay.play(together, PLAYER, table=SUMMED), skill="combat", hindering=["x"])
    assert (tallies(card), relay.actors["bob"]["karma"]) == ([3, 2, 3], 3)
    assert (tallies(amended(card, declined=True)), relay.actors["bob"]["karma"]) == ([3, 3], 1)


@pytest.mark.parametrize(
    ("intent", "code"),
    [
        (act(guts(draw={"modifier": 95}), "ana", helpers=["bob"]), "ml.pool_too_large"),
        (act(guts("psi"), "bob", helpers=["synth"]), "ml.no_biological_brain"),
        (act(guts("oppose", psi=True), "bob", targets=["synth"], helpers=["ana"]), "ml.not_async"),
    ],
)
def test_helpers_who_roll_are_bound_as_their_leader_is(host, relay, intent, code):
    assert relay.refusal(intent, table=SUMMED) == code
    assert host.rolled == []


def test_names_on_a_sheet_are_the_users_own(relay):
    skills = relay.actors["ana"]["skills"]
    skills |= {"d": {"name": "guts", "score": 6}, "e": {"name": "telepathy", "score": 1}}
    relay.actors["bob"]["reputations"]["at"]["name"] = " @ "

    assert tallies(relay.play(act(guts(), "ana"))) == [6]
    title = relay.play(act(guts(draw={"skill": "telepathy"}), "ana"))["report"]["title"]
    assert title["slots"] == {"text": "telepathy"}
    assert tallies(relay.play(act(buy(), "ana", helpers=["bob"]), table=SUMMED)) == [3, 3]


def test_a_reserve_belongs_to_the_last_conflict_joined(relay):
    """ML-CONF-4."""
    for conflict in ("brawl", "feud", "brawl"):
        relay.play(act(ml("reserves"), "ana", "bob", targets=[conflict]))

    assert relay.refusal(act(ml("reserves"), "ana", targets=["brawl"])) == "ml.has_reserve"
    assert relay.refusal(act(ml("exchange"), "ana", targets=["bob", "feud"])) == "ml.no_reserve"
    relay.play(act(ml("close"), "feud", targets=["ana", "bob"]))
    assert reserve_of(relay, "ana") == (7, 7)
    relay.play(act(ml("close"), "brawl", targets=["ana", "bob"]))
    assert reserve_of(relay, "ana") == (0, 0)


def muster(relay, conflict):
    return relay.play(act(ml("reserves"), "ana", "bob", targets=[conflict]))


def lose(relay, conflict, points):
    """Plays an exchange in which Bob rolls four dice, and Ana four less her handicap."""
    exchange = ml("exchange", draw={"modifier": -points})
    return relay.play(act(exchange, "ana", targets=["bob", conflict]))


@pytest.mark.parametrize("old", range(3), ids=["reserves", "exchange", "close"])
def test_undoing_a_card_of_an_old_conflict_leaves_the_present_reserve(relay, old):
    cards = [muster(relay, "brawl"), lose(relay, "brawl", 3)]
    cards.append(relay.play(act(ml("close"), "brawl", targets=["ana", "bob"])))
    muster(relay, "feud")
    lose(relay, "feud", 2)

    relay.play(on(cards[old], "undo"))

    assert reserve_of(relay, "ana") == (5, 7)


def test_a_loss_stays_with_its_conflict_through_amendments(relay):
    muster(relay, "brawl")
    first, _ = lose(relay, "brawl", 3), lose(relay, "brawl", 1)
    joined = muster(relay, "feud")

    first = relay.play(on(first, "amend", action=ml("exchange", draw={"modifier": -4})))
    assert reserve_of(relay, "ana") == (7, 7)
    relay.play(on(joined, "undo"))
    assert reserve_of(relay, "ana") == (2, 7)
    relay.play(on(first, "undo"))
    assert reserve_of(relay, "ana") == (6, 7)


def test_a_loss_goes_with_the_reserve_that_it_was_lost_from(relay):
    rolled, lost = muster(relay, "brawl"), lose(relay, "brawl", 3)
    relay.play(on(rolled, "undo"))
    muster(relay, "brawl")
    assert reserve_of(relay, "ana") == (7, 7)
    lose(relay, "brawl", 1)

    lost = relay.play(on(lost, "amend", action=ml("exchange", draw={"modifier": -4})))
    assert reserve_of(relay, "ana") == (6, 7)
    relay.play(on(lost, "undo"))
    assert reserve_of(relay, "ana") == (6, 7)


@pytest.mark.parametrize(("losses", "left"), [([3], 6), ([4, 4], 1)])
def test_amending_the_reserves_replays_the_losses(relay, losses, left):
    rolled = muster(relay, "brawl")
    for points in losses:
        lose(relay, "brawl", points)

    relay.play(on(rolled, "amend", action=ml("reserves", draws=[{"modifier": 2}])))

    assert reserve_of(relay, "ana") == (left, 9)


def test_what_is_typed_in_an_untouched_reserve_is_a_loss_that_outlasts_an_amendment(relay):
    rolled = muster(relay, "brawl")
    (entry,) = relay.actors["ana"]["reserves"].values()
    entry["value"] = 4

    relay.play(on(rolled, "amend", action=ml("reserves", draws=[{"modifier": 2}])))

    assert reserve_of(relay, "ana") == (6, 9)


def test_a_reserve_restored_after_its_conflict_has_closed_is_empty(relay):
    rolled = relay.play(on(muster(relay, "brawl"), "undo", part="actor0"))
    closed = relay.play(act(ml("close"), "brawl", targets=["ana", "bob"]))

    relay.play(on(rolled, "restore", part="actor0"))
    assert reserve_of(relay, "ana")[0] == 0
    relay.play(on(closed, "undo"))
    assert reserve_of(relay, "ana") == (7, 7)


def test_of_two_reserves_that_are_restored_the_later_counts(relay):
    cards = []
    for modifier in (2, 0):
        reserves = act(ml("reserves", draws=[{"modifier": modifier}]), "ana", targets=["brawl"])
        cards.append(relay.play(on(relay.play(reserves), "undo", part="actor0")))

    for card in cards:
        relay.play(on(card, "restore", part="actor0"))

    assert reserve_of(relay, "ana") == (7, 7)


def test_what_is_typed_in_a_reserve_is_a_gain_that_stops_at_its_maximum(relay):
    rolled, lost = muster(relay, "brawl"), lose(relay, "brawl", 3)
    (entry,) = relay.actors["ana"]["reserves"].values()
    entry["value"] = 6

    relay.play(on(lost, "undo"))
    lose(relay, "brawl", 1)
    assert reserve_of(relay, "ana") == (6, 7)

    relay.play(on(rolled, "amend", action=ml("reserves", draws=[{"modifier": -3}])))
    assert reserve_of(relay, "ana") == (3, 4)


@pytest.mark.parametrize(("closed", "left"), [("brawl", 0), ("feud", 4)])
def test_a_close_discards_the_reserves_of_its_own_conflict_alone(relay, closed, left):
    muster(relay, "brawl")
    lose(relay, "brawl", 3)
    later = muster(relay, "feud")
    relay.play(act(ml("close"), closed, targets=["ana", "bob"]))

    relay.play(on(later, "undo"))

    assert reserve_of(relay, "ana")[0] == left


def blind_loss(relay, points):
    exchange = ml("exchange", draw={"modifier": -points})
    return relay.play(act(exchange, "ana", targets=["bob", "brawl"], mode="blind"))


def headlines(card):
    return [line["key"] for line in card["report"]["headlines"]]


def test_blind_exchanges_are_applied_to_the_conflict_as_it_now_stands(relay):
    muster(relay, "brawl")
    first, second, third = (blind_loss(relay, 4) for _ in range(3))
    assert headlines(relay.play(on(second, "confirm"))) == []

    first = relay.play(on(first, "confirm"))

    assert (headlines(first), reserve_of(relay, "ana")) == (["ml.conflict.status.b"], (0, 7))
    assert relay.refusal(on(third, "confirm")) == "ml.conflict_over"
    first = relay.play(on(first, "undo", part="actor0"))
    assert (headlines(first), reserve_of(relay, "ana")) == ([], (3, 7))
    assert relay.derived["brawl"]["status"] == "open"


def test_a_blind_card_is_not_applied_to_a_reserve_rolled_since(relay):
    waiting = relay.play(act(ml("reserves"), "ana", "bob", targets=["brawl"], mode="blind"))
    muster(relay, "brawl")
    assert relay.refusal(on(waiting, "confirm")) == "ml.has_reserve"

    lost = blind_loss(relay, 2)
    muster(relay, "feud")
    assert relay.refusal(on(lost, "confirm")) == "ml.reserve_replaced"


def test_a_conflict_begun_under_the_first_release_goes_on(relay):
    """That release stored an entry for each exchange, and raised the Reserve to offset old ones."""
    losses = {key: {"conflict": "brawl", "points": 2} for key in ("old", "new")}
    for name in ("ana", "bob"):
        stored = {"conflict": "brawl", "reserve": {"value": 9, "max": 7}, "losses": losses}
        relay.actors[name] |= copy.deepcopy(stored)
    for participant in relay.actors["brawl"]["participants"].values():
        participant["ready"] = 1

    card = lose(relay, "brawl", 3)
    assert reserve_of(relay, "ana") == (2, 7)
    relay.play(on(card, "undo"))
    assert reserve_of(relay, "ana") == (5, 7)
    relay.actors["ana"]["losses"] = {}
    assert reserve_of(relay, "ana") == (7, 7)


def test_a_reserve_rolled_again_is_whole_however_many_were_lost_before(relay):
    for conflict in ("brawl", "feud") * 20:
        muster(relay, conflict)
        assert reserve_of(relay, "ana") == (7, 7)
        for _ in range(3):
            lose(relay, conflict, 1)

    assert reserve_of(relay, "ana") == (4, 7)


@pytest.mark.parametrize("banked", [0, 2])
def test_confirming_a_blind_primary_test_leaves_the_dice_banked_since(relay, banked):
    """ML-CHAL-5."""
    relay.actors["heist"]["bonus_dice"] = banked
    card = relay.play(act(guts(stage="primary"), "ana", targets=["heist"], mode="blind"), PLAYER)
    relay.play(act(guts(stage="secondary"), "bob", targets=["heist"]))

    assert tallies(relay.play(on(card, "confirm"))) == [3 + banked]
    assert (relay.actors["heist"]["advances"], relay.actors["heist"]["bonus_dice"]) == (2, 2)


def ready(relay, name, **uses):
    for key, use in uses.items():
        relay.actors[name]["traits"][key]["readied"] = use


def test_a_blind_test_is_applied_to_the_challenge_as_it_now_stands(relay):
    relay.actors["heist"] |= {"bonus_dice": 1, "required": 4}
    blind = act(guts(stage="primary"), "ana", targets=["heist"], mode="blind")
    first, second, third = (relay.play(blind) for _ in range(3))
    relay.play(on(second, "confirm"))

    (headline,) = relay.play(on(first, "confirm"))["report"]["headlines"]

    assert headline["key"] == "ml.challenge.status.won"
    assert relay.refusal(on(third, "confirm")) == "ml.challenge_over"


def test_confirming_a_blind_exchange_leaves_a_trait_readied_since(relay):
    muster(relay, "brawl")
    exchange = ml("exchange", draw={"modifier": -1})
    card = relay.play(act(exchange, "ana", targets=["bob", "brawl"], mode="blind"))
    ready(relay, "ana", x="helps")

    assert tallies(relay.play(on(card, "confirm"))) == [3, 4]
    assert relay.actors["ana"]["traits"]["x"]["readied"] == "helps"


@pytest.mark.parametrize(
    ("intent", "pools"),
    [
        (act(guts("oppose"), "bob", targets=["ana"]), [3, 5]),
        (act(guts(), "bob", helpers=["ana"]), [3, 5]),
        (act(ml("reserves"), "ana", "bob", targets=["brawl"]), [6]),
        (act(guts(), "ana"), [5]),
    ],
    ids=["defending", "helping", "reserve", "own test"],
)
def test_a_readied_trait_joins_the_next_pool_whoever_rolls_it(relay, intent, pools):
    """ML-TRAIT-1."""
    ready(relay, "ana", x="helps")
    before = relay.backup()[0]

    card = relay.play(intent, table=SUMMED)

    trait = relay.actors["ana"]["traits"]["x"]
    assert (tallies(card), trait["uses"], trait["readied"]) == (pools, 1, "idle")
    relay.play(on(card, "undo"))
    assert relay.actors == before


def test_readied_traits_never_block_an_opponent_and_the_gm_has_the_last_word(relay):
    """ML-POOL-2, ML-KARMA-1."""
    attack = act(guts("oppose"), "ana", targets=["bob"])
    ready(relay, "bob", x="helps", y="helps", z="helps")
    assert tallies(relay.play(attack, PLAYER)) == [3, 7]

    # His one point of Karma pays for one reuse.
    ready(relay, "bob", x="helps", y="helps", z="hinders")
    card = relay.play(attack, PLAYER)
    assert (tallies(card), relay.actors["bob"]["karma"]) == ([3, 3], 2)

    card = relay.play(on(card, "amend", action=guts("oppose", against={"idle": ["z"]})))
    assert (tallies(card), relay.actors["bob"]["karma"]) == ([3, 5], 0)


def test_a_deleted_row_of_the_book_no_longer_counts(relay):
    relay.play(act(ml("inflict", condition="morph-wounded"), "ana"))
    gone = {"conditions": {"morph-wounded": None}, "deeds": {"door": None}}
    table = {"moonlight": {"corrections": gone}}

    assert tallies(relay.play(act(guts(), "ana"), table=table)) == [3]
    assert relay.refusal(act(guts("conceal", deed="door"), "ana"), table=table) == "ml.unknown_row"


def test_a_type_of_conflict_with_no_skills_says_where_to_mend_it(relay):
    table = {"moonlight": {"corrections": {"conflicts": {"blank": {"name": "Énigme"}}}}}
    reserves = act(ml("reserves"), "ana", "bob", targets=["riddle"])

    assert relay.refusal(reserves, table=table) == "ml.blank_conflict"


def test_an_async_resists_psi_with_one_die_less(relay):
    """ML-SUB-2."""
    assert tallies(relay.play(act(guts("oppose", psi=True), "bob", targets=["synth"]))) == [3, 2]
    assert tallies(relay.play(act(guts("oppose", psi=True), "bob", targets=["ana"]))) == [3, 3]


def test_a_recovery_that_needs_equipment_waits_for_the_gm(relay):
    """ML-COND-2, ML-COND-5."""
    relay.play(act(ml("inflict", condition="morph-poisoned"), "bob"))
    treat = act(ml("recover", condition="morph-poisoned"), "ana", targets=["bob"])

    card = relay.play(treat, PLAYER)
    assert relay.actors["bob"]["conditions"]["morph-poisoned"]["stage"] == 1
    relay.play(on(card, "confirm"))
    assert relay.actors["bob"]["conditions"]["morph-poisoned"]["stage"] == 0


def test_repeated_attempts_cost_more_until_a_new_scenario(relay):
    """ML-REP-7, ML-REP-9, ML-REP-10."""
    levels = []
    for action in (buy(), buy(), ml("begin"), buy(), ml("begin", span="scenario"), buy()):
        relay.play(act(action, "ana"))
        levels.append(relay.actors["ana"]["reputations"]["at"]["intermediate"])

    assert levels == [0, -2, -2, -5, -5, -6]


def test_a_custom_condition_has_its_penalty_and_an_icon(relay):
    """ML-PSI-3, ML-PSI-4."""
    table = {"moonlight": {"corrections": {"conditions": {"own": {"name": "Hanté", "penalty": 2}}}}}
    relay.play(act(ml("inflict", condition="own"), "ana"), table=table)

    assert relay.derived["ana"]["statuses"] == ["ml_custom"]
    assert tallies(relay.play(act(guts(), "ana"), table=table)) == [1]


def any_intent(rng):
    who, other = rng.sample(["ana", "bob"], 2)
    draw = {rng.choice(["helpful", "hindering"]): [rng.choice("xyz")]}
    condition = rng.choice(["morph-wounded", "ego-infected"])
    stage = rng.choice(["primary", "secondary"])
    conflict = rng.choice(["brawl", "brawl", "feud"])
    return rng.choice(
        [
            act(guts(draw=draw, stage=stage, difficulty=rng.randrange(4)), who, targets=["heist"]),
            act(guts("oppose", draw=draw), who, targets=[other]),
            act(ml("inflict", condition=condition, n=rng.randint(1, 2)), who),
            act(ml("recover", condition=condition), who, targets=[other]),
            act(buy(price=1500, points_bought=rng.randrange(2)), who),
            act(guts("conceal", deed="door"), who),
            act(guts("psi", deed="multitask"), who),
            act(ml("begin", span=rng.choice(["scene", "scenario"])), who, other),
            act(ml("reserves"), "ana", "bob", targets=[conflict]),
            act(ml("exchange", draw=draw, extra_damage=1), who, targets=[other, conflict]),
            act(ml("close"), conflict, targets=["ana", "bob"])
            if rng.random() < 0.2
            else act(guts(), who),
        ]
    )


def unspoken(value):
    """The phrases in a card that lack words, or the slots that their words ask for."""
    if isinstance(value, dict) and value.get("type") == "phrase":
        key = value["key"] + (".other" if "count" in value["slots"] else "")
        slots = re.findall(r"\{(\w+)\}", translations("fr").get(key, "{missing}"))
        yield from (key for slot in slots if slot not in value["slots"])
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from unspoken(inner)


@pytest.mark.parametrize("seed", range(sweep(6, 25)))
def test_undoing_an_evening_in_any_order_restores_everything(host, relay, seed):
    rng = random.Random(seed)
    for name in ("ana", "bob"):
        clear = {key: {"stage": 0, "n": 1} for key in ("morph-wounded", "ego-infected")}
        relay.actors[name]["conditions"] = clear
    before, cards = relay.backup()[0], []
    for _ in range(40):
        host.faces = {
            f"{k}.{n}": rng.randint(1, 6) for k in ("actor0", "target0") for n in range(9)
        }
        reply = relay.submit(any_intent(rng))
        assert list(unspoken(reply)) == []
        assert reply["type"] == "resolved" or reply["code"].startswith("ml.")
        if reply["type"] == "resolved":
            cards.append(relay.finish(reply["outcome"]))
    assert relay.actors != before

    for card in rng.sample(cards, len(cards)):
        relay.play(on(card, "undo"))

    assert relay.actors == before


def test_undoing_a_card_of_the_last_scenario_leaves_the_counts_of_this_one(relay):
    """ML-TRAIT-1 and ML-REP-9."""
    plays = [act(guts(draw={"helpful": ["x"]}), "ana"), act(buy(), "ana")]
    earlier = [relay.play(play) for play in plays]
    relay.play(act(ml("begin", span="scenario"), "ana"))
    for play in plays:
        relay.play(play)

    for card in earlier:
        relay.play(on(card, "undo"))

    assert (relay.actors["ana"]["traits"]["x"]["uses"], relay.actors["ana"]["attempts"]) == (1, 1)


def test_every_name_has_words_and_every_assumed_rule_a_note():
    reference = (ROOT / "docs/rules/moonlight.md").read_text("utf-8")
    assumed = re.findall(r"\*\*(ML-[A-Z]+-\d+)\*\* ASSUMED", reference)
    keys = {
        *(f"ml.name.{name}" for name in (*NAMES, *ICONS)),
        *(f"ml.assumed.{r}" for r in assumed),
    }

    assert len(assumed) == 14
    assert keys - translations("fr").keys() == set()
