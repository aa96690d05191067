"""One click: an action resolved on real sheets, and the card and the sheets that it leaves."""

from msgspec.structs import replace

from ep_bridge.cards.participants import Participants
from ep_bridge.cards.state import new_card
from ep_protocol.intents import Act
from ep_protocol.messages import Sender
from ep_protocol.outcomes import Snapshot
from ep_rules.dice import Dice
from ep_rules.phrases import Who
from support.rules.effects import sheet_after

GM = Sender("gm", gm=True)


class Card:
    """The card that the bridge makes when the GM clicks `action` for the `actors`.

    `dice` is the source of its dice. Sheets in a list are called `actor0`, `target0`, `helper0` and
    so on, as their rows and their dice are; a dict gives other names.

    `answers` are the card's buttons that are then pressed, by slot. One counts even if the card
    does not offer it, since an example may show a use of Moxie that would not help.
    """

    def __init__(self, action, settings, dice, actors, targets=(), helpers=(), answers=None):
        roles = [_named("actor", actors), _named("target", targets), _named("helper", helpers)]
        self.settings, self.dice = settings, dice
        self._sheets = {name: sheet for role in roles for name, sheet in role.items()}

        act = Act(action, *map(tuple, roles))
        snapshots = {
            name: Snapshot(Who(name, name), sheet, fingerprint=name, owned=True)
            for name, sheet in self._sheets.items()
        }
        state = new_card("card", act, GM, settings, Participants.of(act, GM, snapshots, ()), dice)
        self.report, self._effects = state.report, state.effects
        if pressed := {slot: choice for slot, choice in (answers or {}).items() if choice}:
            answered = replace(state, answers=pressed).resolve(Dice(dice, state.dice))
            self.report, self._effects = answered.report, answered.effects
        self.parts = {part.key: part for part in self.report.parts}

    def before(self, name):
        return self._sheets[name].under(self.settings)

    def after(self, name):
        """That actor's sheet once the effects are applied, as the bridge applies them."""
        effects = [effect for effect in self._effects if effect.who.uuid == name]
        return sheet_after(self.before(name), effects)

    def derived(self, name):
        """What that actor's sheet and token show afterwards."""
        return self.after(name).derive(self.settings)

    def fact(self, part, key):
        """The slots of the label with that phrase key on a row, or None if it has none."""
        phrases = (fact.phrase for fact in self.parts[part].facts)
        return next((phrase.slots for phrase in phrases if phrase.key == key), None)

    def sums(self, part, key):
        """The steps of a row's working whose sum has that phrase key."""
        return [step for step in self.parts[part].steps if step.sum and step.sum.reason.key == key]

    def shown_dice(self):
        return [die for part in self.report.parts for step in part.steps for die in step.dice]

    def roll_of(self, die):
        """The row and the step that show the die of that name, or None if it was not rolled."""
        steps = ((part, step) for part in self.report.parts for step in part.steps)
        return next((each for each in steps if [d.name for d in each[1].dice] == [die]), None)


def _named(role, sheets):
    if isinstance(sheets, dict):
        return sheets
    return {f"{role}{n}": sheet for n, sheet in enumerate(sheets)}
