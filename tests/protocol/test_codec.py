"""Any frame is a request or a refusal."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ep_protocol.codec import decode_request, seq_of
from ep_rules.phrases import Refusal
from support.bridge.bad_requests import with_one_odd_value
from support.bridge.relay import GM, Host, Relay, act, damage, skill_test
from support.rules.characters import character


@pytest.mark.parametrize(
    ("frame", "seq"),
    [
        ('{"type": "juggle", "seq": 3}', 3),
        ('{"type": "check_lease", "seq": -1}', None),
        ('{"type": "check_lease", "seq": 9007199254740992}', None),
        ('{"type": "check_lease", "seq": true}', None),
        ('{"type": "resume", "seq": 3, "head": "\\ud800"}', None),
        pytest.param('{"x": ' + "[" * 100_000, None, id="nested"),
        (b"\xff", None),
        ("null", None),
    ],
)
def test_a_malformed_frame_is_refused_under_its_number_if_it_has_one(frame, seq):
    with pytest.raises(Refusal, match="malformed"):
        decode_request(frame)

    assert seq_of(frame) == seq


ODD = [None, True, -1, 0, 1, 40, 999, 9999, 2**63, 1.5, "", "x", "é" * 200, "a.b", [], {}]


@settings(max_examples=300)
@given(
    st.sampled_from([damage("2d10+5", "kinetic", ap=-2), skill_test("deception")]),
    st.randoms(use_true_random=False),
)
def test_no_odd_value_in_a_request_is_a_fault_of_the_bridge(action, random):
    with Host(Path(":memory:")) as host:
        relay = Relay(host.line(), a=character(totals={"deception": 50}), b=character())
        request = {"type": "submit", "seq": 1, "id": "i", "sender": GM, "head": None}
        request["intent"] = act(action, "a", targets=["b"])
        request["snapshots"] = {uuid: relay.snapshot(uuid) for uuid in "ab"}

        reply = json.loads(relay.exchange(json.dumps(with_one_odd_value(request, ODD, random))))

        assert reply.get("code") not in ("internal", "journal_failed")
