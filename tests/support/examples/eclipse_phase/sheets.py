"""Sheets made to fit an example's figures. A bare skill is a total that the GM has typed over."""

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.core.circumstances import Circumstances, Modifier
from ep_rules.eclipse_phase.core.moxie import Spend
from ep_rules.eclipse_phase.model.character import Body, Skill
from ep_rules.eclipse_phase.model.items import Morph
from ep_rules.eclipse_phase.model.tables import HIGHEST_APTITUDE, RangeBand
from ep_rules.eclipse_phase.sheet.derived import CharacterSheet

SKILL = "custom_main"
# The Durability of a body whose example gives none, so that nothing wounds it.
UNBREAKABLE = 999


def character(*, kind="biomorph", dur=UNBREAKABLE, armor=0, body=None, items=None, **fields):
    """An ego in a morph that caps no aptitude. `fields` are the sheet's own."""
    morph = Morph("", kind, max(1, dur), HIGHEST_APTITUDE, energy=armor, kinetic=armor)
    items = {"morph": morph, **(items or {})}
    return CharacterSheet(items=items, bodies={"morph": body or Body()}, **fields)


def declared(modifiers):
    """A case's list of numbers, as the modifiers that are typed in a dialog."""
    return tuple(map(Modifier, modifiers))


class Side(Record, frozen=True):
    """One side of a roll: who rolls, and what they declare in the dialog."""

    base: int = 0
    modifiers: tuple[int, ...] = ()
    wounds: Amount = 0
    traumas: Amount = 0
    assistants: Amount = 0
    moxie: Spend | None = None
    specialization: bool = False
    related_skill: bool = False
    complementary_skill: Amount = 0
    previous_failures: Amount = 0
    timeframe_min: Amount = 0
    extra_min: Amount = 0
    melee_targets: Amount = 0
    range_band: RangeBand | None = None
    simple: bool = False

    def sheet(self, **fields):
        skills = {
            SKILL: Skill(override=self.base, specialization="any"),
            "custom_complementary": Skill(override=self.complementary_skill),
        }
        body = Body(wounds=self.wounds)
        return character(skills=skills, traumas=self.traumas, body=body, **fields)

    @property
    def circumstances(self):
        return Circumstances(
            modifiers=declared(self.modifiers),
            specialization=self.specialization,
            assistants=self.assistants,
            related_skill=self.related_skill,
            complementary="custom_complementary",
            previous_failures=self.previous_failures,
            timeframe_min=self.timeframe_min,
            extra_min=self.extra_min,
            range_band=self.range_band or "short",
            melee_targets=self.melee_targets,
        )


def moxie_before(moxie):
    """Whether this use of Moxie is declared in the dialog, before the roll."""
    return moxie == "ignore_modifiers"


def moxie_after(moxie):
    """The card's button for this use of Moxie, or None if it has none."""
    return None if moxie_before(moxie) else moxie
