"""Projet Moonlight at a French table, in the demo's world."""

import pytest
from playwright.sync_api import expect

from support.browser.game import button, counting, expect_told, part
from support.browser.moonlight import USERS, demo_world, press, roll, script, sit
from support.browser.world import evening, named


@pytest.fixture
def world():
    return demo_world()


def expect_stored(screen, name, path, value):
    read = f"(actor) => actor.system.{path}"
    found = "[...canvas.scene.tokens].find((token) => token.name === name).actor"
    screen.page.wait_for_function(
        f"([name, value]) => ({read})({found}) === value", arg=[name, value]
    )


def test_a_card_lists_traits_in_the_sheets_order_whichever_was_clicked_first(game):
    _, player = sit(game, "MJ"), sit(game, "Vesper")
    press(player.open_sheet("Vesper"), "Perception")

    for name in ("Tête brûlée", "Méfiante"):
        player.dialog.get_by_role("radiogroup", name=name).get_by_label("Aide").check()

    told = roll(player).text_content()
    assert told.index("Méfiante") < told.index("Tête brûlée")


def test_a_player_builds_a_pool_and_reads_the_result(game):
    gm, player = sit(game, "MJ", "en"), sit(game, "Vesper")
    sheet = player.open_sheet("Vesper")
    script(game, actor0=[1, 4, 3, 6, 2, 2])
    counting(player, gm)

    press(sheet, "Perception")
    player.dialog.get_by_role("radiogroup", name="Méfiante").get_by_label("Aide").check()
    expect(player.dialog).to_contain_text("6 dés : 89 % de chances de réussir")
    expect(player.dialog.locator(".ep-chart td")).to_have_text(
        [f"{chance} %" for chance in (100, 98, 89, 66, 34, 11)]
    )
    player.shoot("moonlight-pool")
    card = roll(player)

    assert player.gestures() + gm.gestures() == 3
    for told in ("2 succès", "difficulté 2 (Moyen)", "qualité 0", "oui, mais", "règles supposées"):
        expect(card).to_contain_text(told)
    expect(card.locator(".ep-die")).to_have_text(list("143622"))
    expect(card.locator(".ep-counts")).to_have_text(list("46"))
    expect(gm.cards).to_contain_text("yes, but")

    press(gm.cards, "Amend")
    gm.dialog.get_by_label("Arduous").check()
    press(gm.dialog, "Amend")
    expect(card).to_contain_text("Échec de qualité 1")
    expect(card.locator(".ep-die")).to_have_text(list("143622"))

    # ML-TRAIT-1: the second use costs Karma, until the next scene.
    gm.edit("Vesper", {"system.karma": 0})
    press(sheet, "Tripes")
    player.dialog.get_by_role("radiogroup", name="Méfiante").get_by_label("Aide").check()
    expect(player.dialog.get_by_role("alert")).to_contain_text("Pas assez de Karma")
    player.new_card(lambda: press(gm.light, "New scene"))
    expect_stored(player, "Vesper", "traits.wary.uses", 0)
    expect(roll(player)).to_contain_text("5 succès")
    player.shoot("moonlight-card")


@pytest.mark.long
def test_a_blind_opposed_test_with_a_helper_shows_only_to_the_gm(game):
    gm, player = sit(game, "MJ"), sit(game, "Vesper")
    sheet = player.open_sheet("Vesper")
    player.target("Garde 1")
    player.set_roll_mode("blind")

    press(sheet, "Perception")
    player.dialog.get_by_role("checkbox", name="Moth").check()
    card = gm.new_card(lambda: press(player.dialog, "Lancer"))

    expect(part(card, "Vesper")).to_contain_text("L’emporte, qualité 2")
    expect(part(card, "Vesper")).to_contain_text("avec Moth")
    expect(player.messages).to_have_count(1)
    expect(player.cards).to_have_count(0)
    press(card, "Corriger")
    gm.dialog.get_by_role("radiogroup", name="Entraîné").get_by_label("Aide").check()
    press(gm.dialog, "Corriger")
    expect(part(card, "Vesper")).to_contain_text("qualité 1")
    expect(gm.dialog).to_have_count(0)
    press(card, "Corriger")
    expect(gm.dialog).to_contain_text("Entraîné")
    expect(gm.dialog).not_to_contain_text("déjà utilisé")
    gm.dialog.get_by_label("Refuser l’aide").check()
    press(gm.dialog, "Corriger")
    for told in ("Égalité", "sans Moth"):
        expect(part(card, "Vesper")).to_contain_text(told)


@pytest.mark.long
def test_a_private_roll_reaches_the_gm_only_if_it_is_for_them_or_changes_something(game):
    gm, player, other = sit(game, "MJ"), sit(game, "Vesper"), sit(game, "Moth")
    sheet = player.open_sheet("Vesper")

    def roll_at_once(mode, skill):
        player.set_roll_mode(mode)
        player.new_card(lambda: button(sheet, skill).click(modifiers=["Shift"]))

    roll_at_once("gm", "Perception")
    roll_at_once("self", "Combat")
    press(sheet, "Méfiante")
    expect(sheet).to_contain_text("aidera")
    roll_at_once("self", "Tripes")
    roll_at_once("public", "Persuasion")

    for screen, seen in ((gm, ["Perception", "Tripes", "Persuasion"]), (other, ["Persuasion"])):
        expect(screen.cards.locator(".ep-title")).to_have_text(seen)


def test_the_five_settings_shape_a_pool(game):
    gm = sit(game, "MJ")
    settings = {
        "die_sides": 10,
        "success_on": 7,
        "max_helpful_traits": 1,
        "cooperation": "sum_successes",
        "condition_stacking": "worst",
    }
    for setting in settings.items():
        gm.page.evaluate("([key, value]) => game.settings.set('epbridge', key, value)", [*setting])
    hud = gm.open_hud("Vesper")
    for condition in ("Blessé", "Empoisonné"):
        gm.new_card(lambda name=condition: press(hud, f"Infliger : {name}"))
    script(game, actor0=[6, 7, 10], helper0=[1, 2, 3, 4, 9])

    press(gm.open_sheet("Vesper"), "Perception")
    traits = [gm.dialog.get_by_role("radiogroup", name=name) for name in ("Méfiante", "Vision")]
    for trait in traits:
        trait.get_by_label("Aide").check()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("que de 1 trait")
    traits[1].get_by_label("Non").check()
    gm.dialog.get_by_role("checkbox", name="Moth").check()
    gm.dialog.get_by_role("radiogroup", name="Empathique").get_by_label("Aide").check()
    expect(gm.dialog).to_contain_text("8 dés : 89 %")
    gm.shoot("moonlight-cooperation")
    card = roll(gm)

    expect(card).to_contain_text("Réussite de qualité 1")
    expect(card.locator(".ep-counts")).to_have_text(["7", "10", "9"])
    expect_stored(gm, "Moth", "traits.empath.uses", 1)


def test_two_players_win_one_challenge_and_lose_another(game):
    gm, players = sit(game, "MJ"), [sit(game, "Vesper"), sit(game, "Moth")]
    sheets = [
        screen.open_sheet(name) for screen, name in zip(players, ("Vesper", "Moth"), strict=True)
    ]

    def attempt(who, faces=(), scope=None):
        script(game, actor0=faces)
        press(sheets[who], "Perception")
        if scope:
            players[who].dialog.get_by_label(scope).check()
        card = roll(players[who])
        expect(players[1 - who].cards).to_have_count(players[who].cards.count())
        return card

    press(gm.light, "Nouveau défi")
    panels = [screen.page.locator(".ml-panel").last for screen in (gm, *players)]
    for panel in panels:
        expect(panel).to_contain_text("Avancées : 0/6")
    expect(attempt(1, scope="secondaire")).to_contain_text("+2 dés bonus")
    expect(attempt(0).locator(".ep-die")).to_have_count(6)
    attempt(1)
    players[0].shoot("moonlight-challenge")
    expect(attempt(0)).to_contain_text("Le défi est remporté")

    press(gm.light, "Nouveau défi")
    for panel in panels:
        expect(panel).to_contain_text("Avancées : 0/6")
    expect(gm.light).to_contain_text("Défi 2")
    gm.count_gestures()
    for who in (0, 1):
        attempt(who, [1] * 4)
    press(sheets[1], "Perception")
    expect_told(players[1].dialog, "réussite : +2 avancées", "échec : +1 accident")
    expect(attempt(0, [1] * 4)).to_contain_text("Le défi est perdu")
    for panel in panels:
        expect(panel).to_contain_text("Accidents : 3/3")
    assert gm.gestures() == 0
    press(players[1].dialog, "Lancer")
    expect(players[1].dialog.get_by_role("alert")).to_contain_text("Ce défi est terminé")

    press(gm.cards.last, "Tout annuler")
    expect(panels[1]).to_contain_text("Défi en cours")


def test_a_conflict_runs_to_its_end_across_a_reload_of_the_gm(game):
    gm, player = sit(game, "MJ"), sit(game, "Vesper")
    gm.select("Vesper", "Garde 1")
    press(gm.light, "Nouveau conflit")
    panel, own = gm.page.locator(".ml-panel"), player.page.locator(".ml-panel")
    expect(panel).to_contain_text("Garde 1")
    gm.shoot("moonlight-muster")
    sheet = player.open_sheet("Vesper")
    press(sheet, "Méfiante")
    expect_stored(gm, "Vesper", "traits.wary.readied", "helps")
    press(panel, "Lancer les Réserves")
    expect(own).to_contain_text("9/9")
    expect(sheet).not_to_contain_text("aidera")
    press(gm.cards, "Corriger")
    wary = gm.dialog.get_by_role("radiogroup", name="Méfiante")
    expect(wary.get_by_label("Aide")).to_be_checked()
    wary.get_by_label("Non").check()
    press(gm.dialog, "Corriger")
    expect(own).to_contain_text("7/7")
    expect(gm.dialog).to_have_count(0)
    expect(panel).to_contain_text("5/5")
    expect(own).not_to_contain_text("5/5")

    script(game, target0=[1, 1, 6])
    player.count_gestures()
    press(own, "Échange")
    expect(part(roll(player), "Garde 1")).to_contain_text("−3 en Réserve")
    assert player.gestures() == 2
    expect_stored(gm, "Garde 1", "reserve.value", 2)
    expect_stored(gm, "Garde 2", "reserve.max", 0)
    gm.type_in_bar("Garde 1", "+2")
    expect(panel).to_contain_text("4/5")
    box = gm.open_sheet("Garde 1").get_by_label("Réserve")
    box.fill("2")
    box.press("Tab")
    expect(panel).to_contain_text("2/5")

    gm.reload()
    gm.expect_light("green")
    press(gm.light, "Conflit")
    expect(panel).to_contain_text("2/5")
    script(game, actor0=[1, 1, 1])
    press(panel.get_by_role("listitem", name="Garde 1"), "Échange")
    expect_told(gm.dialog, "chances de l’emporter", "Combat, par défaut")
    expect(gm.dialog.get_by_role("checkbox", name="Vesper")).to_have_count(0)
    gm.shoot("moonlight-exchange")
    expect(roll(gm)).to_contain_text("Le camp A remporte le conflit")
    expect(own).to_contain_text("hors de combat")
    gm.shoot("moonlight-conflict")
    press(panel, "Remettre en jeu : Garde 1")
    expect(own).to_contain_text("Conflit en cours")
    press(panel, "Mettre hors de combat : Vesper")
    expect(own).to_contain_text("Le camp B remporte le conflit")
    press(panel, "Clore le conflit")
    expect_stored(player, "Vesper", "reserve.max", 0)


def test_a_purchase_costs_credits_and_a_failed_intrusion_is_noticed(game):
    gm, player = sit(game, "MJ"), sit(game, "Vesper")
    sheet, dialog = player.open_sheet("Vesper"), player.dialog

    press(sheet, "@-rep")
    dialog.get_by_label("Bien ou service").fill("<b>Fusil</b>")
    dialog.get_by_label("Valeur marchande").fill("3000")
    dialog.get_by_label("Rareté").select_option("rare")
    dialog.get_by_label("Économie transitionnelle").check()
    dialog.get_by_label("Points de difficulté").fill("1")
    expect(dialog).to_contain_text("difficulté 4 (Difficile)")
    expect(dialog).to_contain_text("−4 en cas de réussite, −1 en cas d’échec")
    player.shoot("moonlight-purchase")
    card = roll(player)
    for told in ("<b>Fusil</b>", "quelques jours", "niveau intermédiaire −4, reste 2"):
        expect(card).to_contain_text(told)
    expect(sheet.get_by_label("Crédits")).to_have_value("1400")
    press(gm.cards.last, "Annuler")
    expect(sheet.get_by_label("Crédits")).to_have_value("1500")

    script(game, actor0=[6, 1, 1, 1])
    press(sheet, "Intrusion")
    dialog.locator("[name=deed]").select_option("read_logs")
    expect(roll(player)).to_contain_text("l’intrus est repéré")
    gm.expect_icons("Vesper", "ml_noticed")


def test_conditions_come_from_the_hud_and_go_with_one_click(game):
    gm, player = sit(game, "MJ"), sit(game, "Moth")
    sheet, hud = player.open_sheet("Moth"), gm.open_hud("Moth")
    infection = hud.locator("[data-key=morph-infected]")
    infection.locator("input").fill("-2")
    press(infection, "Infliger")
    expect(gm.notices).to_contain_text("Malus de l’infection")
    press(hud, "Infliger : Blessé")
    player.expect_icons("Moth", "ml_wounded")
    press(hud, "Aggraver : Blessé")
    player.expect_icons("Moth", "ml_dying")
    gm.shoot("moonlight-hud")
    press(hud, "Lever : Mourant")
    player.expect_icons("Moth")
    press(hud, "Infliger : Démoralisé")
    player.expect_icons("Moth", "ml_demoralized")

    player.count_gestures()
    press(sheet, "Récupérer")
    player.expect_icons("Moth")
    assert player.gestures() == 1

    press(gm.open_hud("Navette"), "Infliger : Endommagé")
    player.expect_icons("Navette", "ml_damaged")

    gm.select("Garde 1", "Garde 2")
    gm.page.set_viewport_size({"width": 1366, "height": 768})
    # On a laptop, this token stands too near the sidebar for the list to open on its right.
    hud = gm.open_hud("Garde 2")
    expect(hud).to_contain_text("aux 2 pions sélectionnés")
    press(hud, "Infliger : Blessé")
    player.expect_icons("Garde 2", "ml_wounded")
    player.target("Garde 2")
    expect(sheet.locator("[data-patient] span")).to_have_text("Blessé")
    press(sheet, "Récupérer")
    player.expect_icons("Garde 2")

    # ML-COND-6: the vehicle is the opponent's, until the GM leaves its damage out.
    gm.target("Moth")
    press(gm.open_sheet("Vesper"), "Perception")
    gm.dialog.locator("[name='against.vehicle']").select_option(label="Navette")
    card = roll(gm)
    expect(card).to_contain_text("L’emporte, qualité 4")
    press(card, "Corriger")
    gm.dialog.get_by_label("Endommagé").uncheck()
    press(gm.dialog, "Corriger")
    expect(card).to_contain_text("L’emporte, qualité 1")


def test_the_gm_corrects_a_table_and_the_rules_follow(game):
    gm = sit(game, "MJ")
    press(gm.open_tab("settings"), "Corriger les tables")
    editor = gm.page.locator("#epbridge-tables")
    box = editor.get_by_role("row", name="Télépathie").get_by_label("Sans consentement")
    box.fill("5")
    box.press("Tab")
    expect(editor.get_by_role("button", name="Rétablir")).to_have_count(1)
    for action in ("Retirer : Blessé", "Retirer : Irradié", "Rétablir : Irradié"):
        press(editor, action)
    press(editor, "Ajouter un type de conflit")
    row = editor.locator("[data-table=conflicts] tbody tr").nth(1)
    for name, text in {"name": "Débat", "primary": "psi", "secondary": "Medecine"}.items():
        row.locator(f"[name={name}]").fill(text)
        row.locator(f"[name={name}]").press("Tab")
    gm.page.wait_for_function(
        "JSON.stringify(game.settings.get('epbridge', 'corrections')).includes('Medecine')"
    )
    editor.get_by_role("row", name="Démoralisé").scroll_into_view_if_needed()
    gm.shoot("moonlight-tables")
    gm.reload()
    gm.expect_light("green")

    hud = gm.open_hud("Moth")
    expect(hud).to_contain_text("Irradié")
    expect(hud).not_to_contain_text("Blessé")
    gm.select("Moth", "Garde 1")
    press(gm.light, "Nouveau conflit")
    panel = gm.page.locator(".ml-panel")
    panel.get_by_label("Type de conflit").select_option(label="Débat")
    expect(panel).to_contain_text("succès en Medecine")
    press(panel, "Lancer les Réserves")
    expect(panel).to_contain_text("8/8")
    gm.page.evaluate("canvas.scene.tokens.get('tokenguard100000').delete().then(() => {})")
    press(panel, "Mettre hors de combat : Garde 1")
    expect(panel).to_contain_text("Le camp A remporte")
    press(panel, "Remettre en jeu : Garde 1")
    expect(panel).to_contain_text("Conflit en cours")
    press(panel, "Mettre hors de combat : Garde 1")
    expect(panel).to_contain_text("Le camp A remporte")

    sheet = gm.open_sheet("Moth")
    press(sheet, "Pouvoir psi")
    gm.dialog.locator("[name=deed]").select_option("telepathy")
    expect(roll(gm)).to_contain_text("difficulté 5 (Surhumain)")

    sheet.get_by_role("tab", name="Modifier").click()
    press(sheet, "Ajouter un trait")
    expect(sheet.locator("[data-key=traits] tbody tr")).to_have_count(3)
    gm.shoot("moonlight-edit")


def test_switching_the_game_system_loses_nothing(start, world):
    world["actors"].append(named(evening()["actors"], "Fixer"))
    gm = sit(start(world), "MJ")
    everything = "game.actors.contents.map((actor) => actor.toObject())"
    before = gm.page.evaluate(everything)

    gm.page.evaluate("game.settings.set('epbridge', 'system', 'eclipse_phase')")
    expect(gm.light).not_to_contain_text("Nouvelle scène")
    assert gm.page.evaluate("CONFIG.Actor.defaultType") == "epbridge.character"
    gm.page.evaluate("game.settings.set('epbridge', 'system', 'moonlight')")
    gm.reload()

    assert gm.page.evaluate(everything) == before
    made = "Actor.create({name: 'Zoé', type: CONFIG.Actor.defaultType}).then((a) => a.toObject())"
    assert gm.page.evaluate(made)["system"]["skills"]["guts"] == {"name": "guts", "score": 0}


@pytest.mark.long
def test_a_player_with_two_characters_says_which_rolls_from_a_challenges_panel(start):
    world = demo_world()
    named(world["actors"], "Moth")["ownership"][USERS["Vesper"]] = 3
    game = start(world)
    gm, player = sit(game, "MJ"), sit(game, "Vesper")
    gm.page.evaluate(
        "(id) => game.users.get(id).update({character: null}).then(() => {})", USERS["Vesper"]
    )
    press(gm.light, "Nouveau défi")
    panel = player.page.locator(".ml-panel")
    player.select()

    press(panel, "Test primaire")
    expect(player.notices).to_contain_text("Sélectionnez")
    player.select("Moth")
    press(panel, "Test primaire")
    expect(player.page.locator(".ep-subject")).to_contain_text("Moth")
