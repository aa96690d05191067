"""The dice of a real evening."""

from collections import Counter

from ep_bridge.play import live_dice
from ep_rules.dice import MOST_FACES


def test_every_face_of_every_die_has_the_same_share_of_the_random_bytes(monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", lambda _: bytes(range(256)))
    for faces in range(2, MOST_FACES + 1):
        monkeypatch.setattr(live_dice, "_random_bytes", bytearray())
        share = 2 * (256 // faces)

        rolled = Counter(live_dice.live_dice("die", faces) for _ in range(share * faces))

        assert rolled == dict.fromkeys(range(1, faces + 1), share)
