"""A dialog sends what it shows, whatever the order in which it was filled in."""

import pytest
from playwright.sync_api import expect

from support.browser.game import button, part
from support.browser.world import campaign, named

pytestmark = pytest.mark.parametrize("generation", [14])


@pytest.fixture
def world():
    world = campaign()
    named(world["scenes"][0]["tokens"], "Kestrel").update(x=700, y=200)
    return world


def test_an_attack_leaves_out_the_options_that_are_no_longer_shown(game):
    _, (kestrel, sheet) = game.gm(), game.player("Kestrel")
    kestrel.target("Guard 1")
    dialog = kestrel.open_attack(sheet, "Shock Baton")
    thrown, preview = dialog.get_by_label("Throw"), dialog.locator(".ep-forecast")

    thrown.check()
    dialog.get_by_role("radio", name="Major").check()
    expect(preview).to_contain_text("Major cover")
    thrown.uncheck()
    dialog.locator("[name='situation.maneuver']").select_option("charge")
    expect(preview).to_contain_text("Charge")
    expect(preview).not_to_contain_text("Major cover")

    thrown.check()
    card = kestrel.submit()
    expect(card).to_contain_text("Major cover")
    expect(card).not_to_contain_text("Charge")


def test_a_length_of_time_is_judged_in_the_unit_that_is_chosen_after_it(game):
    gm = game.gm()
    button(gm.light, "Let time pass").click()
    gm.dialog.get_by_label("How long").fill("90000")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("How long: the most allowed is")

    gm.dialog.get_by_label("Unit").select_option("minutes")
    gm.submit()

    gm.expect_clock(90_000 * 60)


def test_an_action_that_needs_a_patient_goes_to_the_target_that_its_list_shows(game):
    _, (tallow, sheet) = game.gm(), game.player("Tallow")
    tallow.target("Moth")
    button(sheet, "Mind…").click()
    patient = tallow.dialog.get_by_label("Patient")
    patient.select_option(label="Yourself")

    tallow.dialog.get_by_role("radio", name="Psychosurgery").check()
    tallow.dialog.get_by_label("Stress value").fill("1")

    expect(patient.locator("option:checked")).to_have_text("Target: Moth")
    expect(part(tallow.submit(), "Moth")).to_be_visible()
