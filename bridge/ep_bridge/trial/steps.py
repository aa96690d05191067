"""The trial's steps: the main path on the sample scene, then the self-test.

The module's own buttons are clicked. Foundry's are not, since only their API is known to us.
"""

import re
import secrets
from collections.abc import Callable
from typing import Any

from playwright.sync_api import Locator

from ep_bridge import shipped
from ep_bridge.i18n import translate
from ep_rules.phrases import Refusal

from .own_bridge import OwnBridge
from .report import Report
from .seat import Seat, StepFailed

SELF_TEST_SECONDS = 900
# Tokens of the sample scene.
VESPER, SHOT, HURT = "tokenvesper00000", "tokenguard300000", "tokenguard100000"
DAMAGE = 3

# What the trial itself causes: a stopped bridge, and the self-test's invalid update.
_UNREACHABLE = re.compile(r"ws://127\.0\.0\.1:")
_INVALID = re.compile(r"DataModelValidationError|validation errors")


def refuse_unless_throw_away(world: dict[str, Any]) -> None:
    """Refuses a world that the trial could harm, or cannot play in, before anything is written."""
    module = world["module"]
    if world["actors"]:
        raise Refusal("trial_has_actors")
    if not world["isGamemaster"]:
        raise Refusal("trial_not_gm")
    if world["otherGM"]:
        raise Refusal("trial_gm_online", user=world["otherGM"])
    if module is None:
        raise Refusal("trial_module_missing")
    if not module["active"]:
        raise Refusal("trial_module_off")
    if module["version"] != shipped.version():
        raise Refusal("trial_module_version", installed=module["version"], own=shipped.version())


class Steps:
    """Each public method is a step, which raises if it fails."""

    def __init__(self, gm: Seat, player: Seat, bridge: OwnBridge, report: Report) -> None:
        self._gm, self._player, self._bridge, self._report = gm, player, bridge, report
        self._before = gm.call("noteWorld")
        self._damage_card = ""
        # Those logged before the self-test began, if it has.
        self._errors_in_play: list[str] | None = None

    def pair(self) -> None:
        gm = self._gm
        dialog = gm.page.locator("#epbridge-pairing")
        # It opens by itself only in a world that has never been paired.
        if was_paired := bool(self._before["settings"][0]):
            gm.call("openMenu", "pairing")
        dialog.locator("[name=system]").select_option("eclipse_phase")
        dialog.locator("[name=code]").fill(f"{self._bridge.address} {self._bridge.code}")
        gm.press(dialog.locator(".ep-main"))
        if was_paired:
            gm.press(dialog.locator("[data-action=adopt]"))
        _expect_light(gm, "green")

    def sample(self) -> None:
        _expect_map(self._gm)

    def player(self) -> None:
        name = f"Trial {secrets.token_hex(2)}"
        self._gm.call("addPlayer", name, VESPER)
        self._player.join(name)
        self._player.wait_ready()
        _expect_map(self._player)
        _expect_light(self._player, "green")

    def roll(self) -> None:
        self._play(self._player, self._sheet().locator("[data-action=roll][data-basis=perception]"))

    def attack(self) -> None:
        self._player.call("target", SHOT)
        self._play(self._player, self._sheet().locator("li:has(.ep-rounds) .ep-weapon").first)
        self._expect_total(VESPER, "gear", "spent", 1)

    def damage(self) -> None:
        gm = self._gm
        gm.call("openHud", HURT)
        gm.press(gm.page.locator(".ep-hud:has(img[src$='/damage.svg'])"))
        dialog = gm.page.locator(".ep-dialog:has([name=amount])")
        gm.press(dialog.locator("label:has([name=kind][value=direct])"))
        dialog.locator("[name=amount]").fill(str(DAMAGE))
        self._damage_card = self._play(gm, dialog.locator(".ep-main"))
        self._expect_total(HURT, "bodies", "damage", DAMAGE)

    def undo(self) -> None:
        self._gm.press(_card(self._gm, self._damage_card).locator("[data-press=undo]").last)
        self._expect_total(HURT, "bodies", "damage", 0)

    def reconnect(self) -> None:
        self._bridge.stop()
        try:
            _expect_light(self._gm, "red")
        finally:
            self._bridge.start()
        for seat in (self._gm, self._player):
            _expect_light(seat, "green")
        self.roll()

    def self_test(self) -> None:
        gm = self._gm
        gm.call("closeWindows")
        gm.call("openMenu", "selfTest")
        window = gm.page.locator("#epbridge-self-test")
        self._errors_in_play = self._errors()
        gm.press(window.locator("[data-action=run]"))
        text = window.locator("textarea").input_value(timeout=SELF_TEST_SECONDS * 1000)
        self._report.texts["self-test.txt"] = text
        if failed := window.locator("li[data-status=failed]").all():
            raise StepFailed("\n".join(map(_failed_check, failed)))

    def _errors(self) -> list[str]:
        return [
            text
            for seat in (self._gm, self._player)
            for kind, text in seat.console
            if kind == "error" and "modules/epbridge/" in text and not _UNREACHABLE.search(text)
        ]

    def console(self) -> None:
        in_play = self._errors() if self._errors_in_play is None else self._errors_in_play
        errors = [text for text in self._errors() if text in in_play or not _INVALID.search(text)]
        if errors:
            raise StepFailed("\n".join(line for text in errors for line in text.splitlines()[:2]))

    def tidy(self) -> None:
        # With no bridge, the module writes nothing more.
        self._bridge.stop()
        self._player.page.close()
        if left := self._gm.call("restoreWorld", self._before):
            raise StepFailed(", ".join(left))

    def _sheet(self) -> Locator:
        return self._player.page.locator(f'[id="{self._player.call("openSheet", VESPER)}"]')

    def _play(self, seat: Seat, button: Locator) -> str:
        """Presses a button, waits until both users see its card, and returns the card's id."""
        before = set(seat.call("cards"))
        seat.press(button)
        card, *_ = seat.until(
            lambda: [each for each in seat.call("cards") if each not in before],
            lambda: translate("trial.no_card", said=_text_of(seat, ".notification")),
        )
        for each in (self._gm, self._player):
            each.call("showChat")
            _card(each, card).wait_for()
        return str(card)

    def _expect_total(self, token: str, part: str, counter: str, expected: int) -> None:
        def expect(seat: Seat) -> None:
            def found() -> int:
                return int(seat.call("total", token, part, counter))

            seat.until(
                lambda: found() == expected,
                lambda: translate(
                    "trial.differs", what=f"{part}.{counter}", expected=expected, found=found()
                ),
            )

        expect(self._gm)
        expect(self._player)


# Each step, in order, with the one that must have finished before it can be tried.
STEPS: dict[Callable[[Steps], None], Callable[[Steps], None] | None] = {
    Steps.pair: None,
    Steps.sample: Steps.pair,
    Steps.player: Steps.sample,
    Steps.roll: Steps.player,
    Steps.attack: Steps.player,
    Steps.damage: Steps.player,
    Steps.undo: Steps.damage,
    Steps.reconnect: Steps.roll,
    Steps.self_test: None,
    Steps.console: None,
    Steps.tidy: None,
}


def _card(seat: Seat, card: str) -> Locator:
    """A card in the chat log. Foundry may also float a copy of it over the map."""
    return seat.page.locator(f'#chat [data-message-id="{card}"] .ep-card').first


def _text_of(seat: Seat, selector: str) -> str:
    return " ".join(" ".join(seat.page.locator(selector).all_inner_texts()).split()) or "…"


def _expect_light(seat: Seat, colour: str) -> None:
    seat.until(
        seat.page.locator(f"#epbridge-light .ep-lamp[data-colour={colour}]").count,
        lambda: translate(f"trial.light.{colour}", said=_text_of(seat, "#epbridge-light")),
    )


def _expect_map(seat: Seat) -> None:
    seat.until(
        lambda: seat.call("isDrawn", VESPER),
        lambda: translate("trial.no_map", said=_text_of(seat, ".notification")),
    )


def _failed_check(row: Locator) -> str:
    detail = " ".join(row.locator("small").all_inner_texts())
    return f"{row.get_attribute('data-key')}: {detail}"
