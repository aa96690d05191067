"""The dice of real play."""

from ep_bridge.play.live_dice import live_dice
from ep_rules.dice import MOST_FACES


def test_each_number_that_the_random_source_can_give_is_one_face(monkeypatch):
    for faces in range(2, MOST_FACES + 1):
        draws = iter(range(faces))
        monkeypatch.setattr("secrets.randbelow", lambda bound, d=draws: range(bound)[-1 - next(d)])

        assert sorted(live_dice("die", faces) for _ in range(faces)) == list(range(1, faces + 1))


def test_a_real_d6_shows_all_of_its_faces_and_no_other():
    # The chance of missing a face in this many rolls is under 1 in 10**78.
    assert {live_dice("die", 6) for _ in range(1000)} == {1, 2, 3, 4, 5, 6}
