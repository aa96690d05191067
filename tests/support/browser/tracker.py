"""Drives one user's combat tracker."""

from playwright.sync_api import expect


class Tracker:
    def __init__(self, screen):
        self.screen = screen
        self.panel = screen.open_tab("combat")
        self.names = self.panel.locator("li.combatant .name")

    def enlist(self, *names):
        before = self.names.count()
        self.screen.select(*names)
        self.screen.open_hud(names[0]).locator("[data-action=combat]").click()
        expect(self.names).to_have_count(before + len(names))

    def row(self, name):
        return self.panel.locator("li.combatant").filter(
            has=self.screen.page.get_by_text(name, exact=True)
        )

    def press(self, label, row=None):
        self.screen.settle()
        (self.row(row) if row else self.panel).get_by_role("button", name=label).click()

    def expect(self, turn, phase, acting):
        heading = f"Turn {turn}, phase {phase}" if phase else "the free phase"
        expect(self.panel.locator(".ep-tracker-head")).to_contain_text(heading)
        expect(self.panel.locator("li.active[data-ep-standing=acting] .name")).to_have_text(acting)

    def next(self, turn, phase, acting):
        self.press("Next turn")
        self.expect(turn, phase, acting)
