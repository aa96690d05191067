"""Starting a client, what it may touch, and how clients reach each other."""

from playwright.sync_api import Browser, expect

from practice.sample import (
    ALICE,
    BOB,
    GM,
    HELPER,
    PACKAGES,
    Sit,
    each_generation,
    failure,
    heard,
    run,
    sample_world,
    take_errors,
    unheard,
)
from support.browser.table import Client, RunningTable, join, running_table


@each_generation
def test_words_and_documents_wait_for_their_hook(sit: Sit, generation: int) -> None:
    french = sit(ALICE, lang="fr")

    assert heard(french, "stages") == [
        ["init", False, False, False],
        ["i18nInit", True, False, False],
        ["setup", True, True, False],
        ["canvasReady", True, True, False],
        ["ready", True, True, True],
    ]
    assert run(
        french,
        """return [game.release.generation, game.i18n.format("PROBE.Hello", {name: "Zoé"}),
          game.i18n.localize("PROBE.OnlyEnglish"), game.i18n.localize("PROBE.None")];""",
    ) == [generation, "Bonjour, Zoé", "Untranslated", "PROBE.None"]


@each_generation
def test_anything_unknown_throws(gm: Client, generation: int) -> None:
    unmodelled = [
        "game.playlists",
        "ui.players",
        "canvas.walls",
        "CONFIG.Actor.typeIcons",
        "CONST.WALL_DOOR_TYPES",
        "foundry.utils.benchmark",
        "foundry.applications.api.HandlebarsApplicationMixin",
        "hero.rollInitiative",
        "Actor.createDialog",
        "ChatMessage.applyMode" if generation == 13 else "ChatMessage.applyRollMode",
    ]
    other_mode = "messageMode" if generation == 13 else "rollMode"

    for expression in unmodelled:
        assert "does not model" in str(failure(gm, expression)), expression
    assert "not a registered" in str(failure(gm, f"game.settings.get('core', '{other_mode}')"))
    assert "scope" in str(failure(gm, "hero.getFlag('absent', 'key')"))
    assert "Invalid status" in str(failure(gm, "hero.toggleStatusEffect('absent')"))
    assert failure(gm, "[game.dice3d, game.modules.get('probe').api]") is None
    assert run(gm, "return await Actor.create({name: 'X', type: 'hero'}) === undefined")
    assert "not a valid type" in take_errors(gm)


def test_the_socket_names_the_sender_skips_them_and_carries_only_json(
    sit: Sit, gm: Client, alice: Client
) -> None:
    bob = sit(BOB)

    run(
        alice,
        """game.socket.emit("module.mute", "unheard");
        game.socket.emit("module.probe", {set: new Set([1]), gone: undefined, user: "forged"});
        game.socket.emit("module.probe", "private", {recipients: [arg]});""",
        GM,
    )

    broadcast = [{"set": {}, "user": "forged"}, ALICE]
    assert heard(gm, "module.probe", 2) == [broadcast, ["private", ALICE]]
    assert unheard(alice, "module.probe")
    assert unheard(bob, "module.mute")
    assert heard(bob, "module.probe") == [broadcast]


def test_the_active_gm_is_a_user_who_stays_while_any_tab_does(sit: Sit, alice: Client) -> None:
    def active_gm() -> str | None:
        return run(alice, "return game.users.activeGM?.name")

    assert active_gm() is None
    sit(HELPER)
    heard(alice, "userConnected")
    assert active_gm() == "Assistant"
    first = sit(GM)
    second = sit(GM, context=first.context)
    heard(alice, "userConnected", 2)
    assert active_gm() == "Zed"

    run(first, "game.socket.emit('module.probe', 'to my other tab')")
    assert heard(second, "module.probe") == [["to my other tab", GM]]
    first.page.close()
    run(second, "game.socket.emit('module.probe', 'still here')")
    heard(alice, "module.probe", 2)
    assert active_gm() == "Zed"

    second.page.close()
    assert heard(alice, "userConnected", 3) == [["Assistant", True], ["Zed", True], ["Zed", False]]
    assert active_gm() == "Assistant"


def test_a_dropped_socket_comes_back(table: RunningTable, alice: Client) -> None:
    table.disconnect(ALICE)

    assert heard(alice, "disconnect") == [["transport close"]]
    assert heard(alice, "connect") == [[]]
    assert run(alice, "return (await hero.update({name: 'Back'})).name") == "Back"


def test_world_settings_are_shared_and_client_settings_are_not(sit: Sit, alice: Client) -> None:
    gm = sit(GM, client_settings={"probe.code": "first"})
    read = "return ['pace', 'code'].map((key) => game.settings.get('probe', key))"

    gm.open_tab("settings").get_by_label("Pace").select_option("Fast")

    assert heard(alice, "setting") == heard(gm, "setting") == ["fast"]
    assert (run(gm, read), run(alice, read)) == (["fast", "first"], ["fast", ""])
    expect(alice.open_tab("settings").locator("label")).to_have_text(["Language", "Theme"])
    run(gm, "await game.settings.set('probe', 'code', 'second')")
    gm.reload()
    assert run(gm, read) == ["fast", "second"]


def test_a_non_secure_origin_behind_a_route_prefix_is_served(browser: Browser) -> None:
    options = {"route_prefix": "vtt", "extra_hosts": ["lan.test"], **PACKAGES}
    with running_table(sample_world(), **options) as table:
        gm = join(browser, table, GM, host="lan.test")

        facts = run(
            gm,
            """const path = "modules/probe/module.json";
            const statuses = [(await fetch(path)).status, (await fetch(`/${path}`)).status];
            return [isSecureContext, foundry.utils.getRoute(path), statuses];""",
        )

        assert facts == [False, "/vtt/modules/probe/module.json", [200, 404]]


def test_the_demo_page_seats_two_separate_clients(browser: Browser, table: RunningTable) -> None:
    with browser.new_context(viewport={"width": 1366, "height": 768}, locale="fr-FR") as context:
        demo = Client(context.new_page())
        demo.page.goto(table.url)
        gm, player = (demo.page.frame_locator("iframe").nth(n) for n in (0, 1))

        expect(demo.page.locator(".notice")).to_contain_text("pas Foundry")
        expect(gm.locator("#players")).to_contain_text("Zed [MJ]")
        expect(player.locator(".probe-sheet")).to_be_visible()
        code = "() => game.settings.get('probe', 'code')"
        assert [seat.locator("body").evaluate(code) for seat in (gm, player)] == ["seeded", ""]

        # The open sheet must leave both the map and the chat within reach.
        guard = player.get_by_role("button", name="Guard 1")
        guard.hover()
        demo.page.keyboard.press("t")
        expect(player.locator(".token.targeted")).to_have_text("Guard 1")
        player.locator("#chat-message").click()

        demo.page.get_by_role("button", name="Agrandir").last.click()
        expect(demo.page.locator("iframe").first).to_be_hidden()
        expect(player.locator(".probe-sheet")).to_be_in_viewport(ratio=0.99)
        demo.page.get_by_role("link", name="English").click()
        expect(gm.locator("#players")).to_contain_text("Zed [GM]")
        assert demo.errors == []
