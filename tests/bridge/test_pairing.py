"""The pairing code."""

from ep_bridge.pairing import Pairing, load_pairing


def test_each_folder_gets_its_own_code_and_keeps_it(tmp_path):
    (tmp_path / "other").mkdir()
    first, other = load_pairing(tmp_path), load_pairing(tmp_path / "other")

    assert load_pairing(tmp_path) == first
    assert first.bridge != other.bridge
    assert first.admits(first.code) and not first.admits(other.code)


def test_case_spacing_and_look_alikes_do_not_matter_but_every_letter_does():
    pairing = Pairing(1, "bridge", "AB01-CDEF-GHJK-MNPQ-RSTV")

    assert pairing.admits(" abOl cdef ghjk mnpq–rstv\n")
    assert not any(map(pairing.admits, ["", "-", pairing.code[:-1], pairing.code + "0"]))
