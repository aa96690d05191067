"""Turns a draft into an actor on which our own rules give the totals that the file wrote."""

import re
from collections import Counter
from itertools import combinations
from typing import get_args

from msgspec.structs import replace

from ep_protocol.imports import LONGEST_NOTES, MOST_WARNINGS, Imported
from ep_rules.bounds import MOST_POINTS
from ep_rules.eclipse_phase.core import stats
from ep_rules.eclipse_phase.core.armor import armor_rating
from ep_rules.eclipse_phase.core.skills import (
    HIGHEST_SKILL,
    NATIVE_LANGUAGE,
    skill_name,
    skill_total,
)
from ep_rules.eclipse_phase.core.stats import HIGHEST_SPEED
from ep_rules.eclipse_phase.model.character import (
    AVERAGE_APTITUDE,
    HIGHEST_REP,
    MOST_MOXIE,
    Body,
    FigureName,
    Moxie,
    Network,
    Skill,
)
from ep_rules.eclipse_phase.model.items import Armor, Gear, GearItem, Weapon, WeaponSettings
from ep_rules.eclipse_phase.model.tables import HIGHEST_APTITUDE, SKILLS, Aptitude
from ep_rules.eclipse_phase.sheet.derived import CharacterSheet
from ep_rules.phrases import Phrase, say
from ep_rules.world_settings import WorldSettings

from .cleaning import fold
from .draft import APTITUDES, HIGHEST_FIGURE, Draft, SkillLine, clamp, truncate_name
from .items import item_of, morph_of, weapon_of
from .names import Item, digest, skill_key

MOST_LAYERS = 6
# The written figures that are compared with our own. Initiative is not, since its scale depends on
# the printing of the book.
_CHECKED: tuple[FigureName, ...] = (
    "durability",
    "wound_threshold",
    "death_rating",
    "lucidity",
    "trauma_threshold",
    "insanity_rating",
    "speed",
    "energy_armor",
    "kinetic_armor",
)


class Builder:
    """Builds one actor from one draft.

    A file gives totals, but a sheet stores their parts. So each step works out the parts that give
    a written total, on the sheet as the earlier steps have left it. A total that no parts can give
    is kept as an override, with a warning.
    """

    def __init__(self, draft: Draft, settings: WorldSettings) -> None:
        self.draft, self.settings = draft, settings
        self.items: dict[str, Item] = {}
        self.gear: dict[str, Gear] = {}
        self.skills: dict[str, Skill] = {}
        self.ego: dict[Aptitude, int] = {}
        self.overrides: dict[Aptitude | FigureName, int | None] = {}
        self.morphs: list[str] = []
        self._taken: Counter[str] = Counter()

    @property
    def sheet(self) -> CharacterSheet:
        traits = [fold(t.name) for t in self.draft.other_items if t.kind == "trait"]
        return CharacterSheet(
            aptitudes=self.ego,
            skills=self.skills,
            psi=any(re.match(r"psi( (level|niveau|i+|\d|chi|gamma)\b|$)", t) for t in traits),
            ambidextrous=any(trait.startswith("ambidext") for trait in traits),
            morph=self.morphs[0] if self.morphs else None,
            gear=self.gear,
            overrides=self.overrides,
            items=self.items,
        )

    def build(self) -> Imported:
        draft = self.draft
        draft.check_size()
        self.morphs = [self._add(morph_of(draft, line)) for line in draft.morphs]
        if not self.morphs:
            self.draft.warn(say("import.warning.no_morph"))
        self._add_other_items()
        self._fit_aptitudes()
        self._fit_body()
        for line in draft.skills:
            self._add_skill(line)
        self._add_weapons()
        self._choose_armor()
        self._override_totals()
        sheet = self._with_state()
        notes = "\n".join(dict.fromkeys(draft.notes))
        warnings = list(draft.warnings)
        if len(notes) > LONGEST_NOTES:
            warnings.insert(0, say("import.warning.long_notes", limit=LONGEST_NOTES))
        if (more := len(warnings) - MOST_WARNINGS) > 0:
            warnings[MOST_WARNINGS - 1 :] = [say("import.warning.more", number=more + 1)]
        derived = sheet.under(self.settings).derive(self.settings)
        name, notes = truncate_name(draft.name), notes[:LONGEST_NOTES]
        return Imported(draft.format, name, draft.npc, sheet, derived, notes, tuple(warnings))

    def _add(self, item: Item, gear: Gear | None = None) -> str:
        """Adds an Item, and returns its key, which is the same each time that the file is read."""
        identity = f"{type(item).__name__} {fold(item.name)}"
        self._taken[identity] += 1
        key = digest(f"{identity} {self._taken[identity]}")
        self.items[key] = item
        if gear:
            self.gear[key] = gear
        return key

    def _add_other_items(self) -> None:
        seen = set()
        for line in self.draft.other_items:
            item = item_of(self.draft, line)
            # Skip repeats: a sheet may list one implant under both "Armor" and "Implants".
            identity = (item.model or fold(item.name), line.morph or 0)
            if not item.name or identity in seen:
                continue
            seen.add(identity)
            if isinstance(item, Armor):
                self._add(item, Gear(in_use=line.in_use and not line.morph))
                continue
            morph = None if line.morph is None else self.morphs[line.morph]
            on = not item.temporary if line.morph else self._is_counted(item)
            self._add(replace(item, morph=morph), Gear(in_use=on))

    def _is_counted(self, item: GearItem) -> bool:
        """Whether the written totals seem to include this Item's bonuses, so that it starts on."""
        draft, others = self.draft, self.sheet.active_gear
        if item.temporary and not (item.kind == "implant" and item.speed):
            return False
        spare = draft.figures.get("speed", 1) - 1 - sum(each.speed for each in others)
        return item.speed <= max(0, spare) and all(
            bonus + sum(each.aptitudes.get(name, 0) for each in others)
            <= draft.aptitudes.get(name, 0) - draft.ego.get(name, 0)
            for name, bonus in item.aptitudes.items()
        )

    def _fit_aptitudes(self) -> None:
        """Splits each written aptitude into the ego's score and the morph's bonus."""
        draft, morph, active_gear = self.draft, self.sheet.sleeve, self.sheet.active_gear
        bonuses, highest = dict(morph.bonuses), morph.aptitude_max
        for name in APTITUDES:
            if (total := draft.aptitudes.get(name)) is None:
                self.ego[name] = AVERAGE_APTITUDE
                short = say(f"aptitude.{name}.short")
                self.draft.warn(say("import.warning.missing", name=short, now=AVERAGE_APTITUDE))
                continue
            boost = sum(each.aptitudes.get(name, 0) for each in active_gear)
            natural = max(0, min(HIGHEST_APTITUDE, total) - boost)
            ego = draft.ego.get(name, natural - bonuses.get(name, 0))
            self.ego[name] = clamp(ego, 0, HIGHEST_APTITUDE)
            if natural != min(self.ego[name] + bonuses.get(name, 0), morph.aptitude_max):
                bonuses[name] = natural - self.ego[name]
            highest = max(highest, natural)
        if highest > morph.aptitude_max:
            self.draft.warn(
                say("import.warning.maximum", name=morph.name, limit=morph.aptitude_max)
            )
        if self.morphs:
            self.items[self.morphs[0]] = replace(morph, bonuses=bonuses, aptitude_max=highest)
        for name, total in draft.aptitudes.items():
            worked = stats.aptitude(self.sheet, name).value
            self._override_if_different(name, say(f"aptitude.{name}.short"), total, worked)

    def _fit_body(self) -> None:
        """Sets the morph's Durability, Speed and armor to the written totals, less its Items'."""
        draft, sheet = self.draft, self.sheet
        morph, active_gear, written = sheet.sleeve, sheet.active_gear, draft.figures
        if not self.morphs or not stats.has_body(sheet):
            return
        if durability := written.get("durability"):
            own = durability - sum(each.durability for each in active_gear)
            morph = replace(morph, durability=clamp(own, 1, HIGHEST_FIGURE))
            if not draft.morphs[0].kind and written.get("death_rating") == 2 * durability:
                morph = replace(morph, kind="synthmorph")
        elif not draft.morphs[0].durability:
            self.draft.warn(
                say("import.warning.missing", name=say("figure.durability"), now=morph.durability)
            )
        if "speed" in written:
            own = written["speed"] - 1 - sum(each.speed for each in active_gear)
            morph = replace(morph, speed_bonus=clamp(own, 0, HIGHEST_SPEED - 1))
        worn = sheet.worn
        if any(re.search("bioweave|carapace|combat-armor", each.model) for each in worn):
            if not draft.morphs[0].armor:  # The catalogue's rating counts that implant already.
                morph = replace(morph, energy=0, kinetic=0)
        elif draft.armor and not worn:
            energy, kinetic = (clamp(rating, 0, HIGHEST_FIGURE) for rating in draft.armor)
            morph = replace(morph, energy=energy, kinetic=kinetic)
        self.items[self.morphs[0]] = morph

    def _add_skill(self, line: SkillLine) -> None:
        """Adds a skill, with the points that give its written total."""
        key, field = skill_key(line.name)
        if key in self.skills:
            self.draft.report_unread(f"{line.name} {line.total}")
            return
        rule = SKILLS.get(key.partition("_")[0])
        speciality = truncate_name(line.specialization)
        if rule is None:
            self.draft.warn(say("import.warning.skill", name=field))
        linked = line.aptitude or (rule.aptitude if rule else "COG")
        skill = Skill(0, field, None if rule and rule.aptitude == linked else linked, speciality)
        self.skills[key] = skill
        if 0 < abs(line.morph_bonus) < 100 and self.morphs:
            trait = GearItem(self.sheet.sleeve.name, kind="trait", morph=self.morphs[0], skill=key)
            self._add(replace(trait, skill_bonus=line.morph_bonus))
        unlearned = skill_total(self.sheet, key).figure.value
        points = line.total - unlearned
        mother_tongue = line.native or bool(re.search(r"nativ|matern|natal", fold(field)))
        native = key.startswith("language") and mother_tongue and points >= NATIVE_LANGUAGE
        if points < 0 or line.total > HIGHEST_SKILL:
            total = self.draft.clamped(line.name, line.total, 0, HIGHEST_FIGURE)
            self.skills[key] = replace(
                skill, points=clamp(points, 0, HIGHEST_SKILL), override=total
            )
            name, worked = skill_name(self.sheet, key), max(unlearned, min(total, HIGHEST_SKILL))
            self.draft.warn(say("import.warning.kept", name=name, written=total, worked=worked))
        elif points == 0 and rule and not rule.defaults:
            self.skills[key] = replace(skill, override=line.total)
        else:
            learned = min(HIGHEST_SKILL, points - NATIVE_LANGUAGE * native)
            self.skills[key] = replace(skill, points=learned, native=native)

    def _add_weapons(self) -> None:
        seen = set()
        for line in sorted(self.draft.weapons, key=lambda each: each.among_gear):
            weapon = weapon_of(self.draft, line, self.skills)
            if line.among_gear and weapon.model in seen:
                continue
            seen.add(weapon.model)
            speciality = fold(self.skills.get(weapon.skill, Skill()).specialization)
            specialized = bool(speciality) and speciality.removesuffix("s") in fold(weapon.name)
            if line.score:
                weapon, specialized = self._with_attack_total(
                    weapon, line.score, specialized=specialized
                )
            self._add(weapon, Gear(line.at_hand, habit=WeaponSettings(specialization=specialized)))

    def _with_attack_total(
        self, weapon: Weapon, score: int, *, specialized: bool
    ) -> tuple[Weapon, bool]:
        """Makes a weapon roll its written attack total. Also returns whether it is a specialty.

        If the weapon's usual skill does not give that total, it gets a custom skill that does.
        """
        total = skill_total(self.sheet, weapon.skill).figure.value
        if score in (total, total + 10 * (specialized or weapon.smartlink)):
            return weapon, specialized and score > total
        key = f"custom_{digest(weapon.name)}"
        linked = skill_total(self.sheet, weapon.skill).aptitude
        override = self.draft.clamped(weapon.name, score, 0, HIGHEST_FIGURE)
        self.skills[key] = Skill(0, weapon.name, linked, override=override)
        self.draft.warn(say("import.warning.kept", name=weapon.name, written=score, worked=total))
        return replace(weapon, skill=key, smartlink=False), False

    def _choose_armor(self) -> None:
        """Takes off the fewest pieces of armor that it must, to get the written total.

        A list of gear may include a spare suit, which is carried and not worn.
        """
        pieces = [key for key, item in self.items.items() if isinstance(item, Armor)]
        worn = [key for key in pieces if self.gear[key].in_use][:MOST_LAYERS]
        sheet = self.sheet.under(self.settings)
        for count in range(len(worn) if self.draft.armor else 0):
            for spare in combinations(worn, count):
                gear = self.gear | dict.fromkeys(spare, Gear(in_use=False))
                tried = replace(sheet, gear=gear)
                ratings = armor_rating(tried, "energy"), armor_rating(tried, "kinetic")
                if (ratings[0].value, ratings[1].value) == self.draft.armor:
                    self.gear = gear
                    return

    def _override_totals(self) -> None:
        """Overrides each written figure that our rules work out differently."""
        written = dict(self.draft.figures)
        if self.draft.armor:
            written["energy_armor"], written["kinetic_armor"] = self.draft.armor
        for name in _CHECKED:
            if name in written and (written[name] or "armor" in name):
                totals = self.sheet.under(self.settings).totals(self.settings)
                if name in totals:
                    self._override_if_different(
                        name, say(f"figure.{name}"), written[name], totals[name].value
                    )

    def _override_if_different(
        self, key: Aptitude | FigureName, name: Phrase, written: int, worked: int
    ) -> None:
        if written != worked:
            self.overrides[key] = self.draft.clamped(name, written, 0, HIGHEST_FIGURE)
            self.draft.warn(say("import.warning.kept", name=name, written=written, worked=worked))

    def _with_state(self) -> CharacterSheet:
        """The finished sheet, with the written Moxie, reputation, damage and stress."""
        draft = self.draft

        def stated(name: str) -> int:
            return draft.clamped(say(f"sheet.{name}"), draft.figures.get(name, 0), 0, MOST_POINTS)

        def points(name: str, usual: int) -> int:
            return draft.clamped(say("moxie.name"), draft.figures.get(name, usual), 0, MOST_MOXIE)

        rep: dict[Network, int] = {}
        for letter, score in draft.rep.items():
            network = next((n for n in get_args(Network) if n == letter.replace("@", "at")), None)
            if network:
                rep[network] = draft.clamped(f"{letter}-rep", score, 0, HIGHEST_REP)
            elif score:
                draft.note(f"{letter}-rep", str(score))
        moxie = points("moxie", 0)
        return replace(
            self.sheet,
            moxie=Moxie(points("moxie_left", moxie), moxie),
            stress=stated("stress"),
            traumas=stated("traumas"),
            rep=rep,
            bodies={key: Body(stated("damage"), stated("wounds")) for key in self.morphs[:1]},
        )
