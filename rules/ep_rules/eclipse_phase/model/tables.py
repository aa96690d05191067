"""The book's tables, read once from `data/`, which has a licence of its own."""

from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta

from ep_rules.action import ActionContext
from ep_rules.bounds import Key, Record
from ep_rules.world_settings import ProfileName

T = TypeVar("T")

HIGHEST_APTITUDE = 40

AptitudeScore = Annotated[int, Meta(ge=0, le=HIGHEST_APTITUDE)]
Rating = Annotated[int, Meta(ge=0, le=999)]
Aptitude = Literal["COG", "COO", "INT", "REF", "SAV", "SOM", "WIL"]
Difficulty = Literal["effortless", "simple", "easy", "average", "difficult", "challenging", "hard"]
RangeBand = Literal["point_blank", "short", "medium", "long", "extreme"]


class Profile(Record, frozen=True):
    """The rules that differ between printings, as set for one printing (EP-PROF-1)."""

    margin_is_roll: bool
    teamwork_cap: int
    critical_beats_higher_roll: bool
    moxie_keeps_bonuses: bool
    initiative_times: int
    initiative_over: int
    initiative_step: int
    initiative_die: int
    burst_doubles: bool
    short_bursts: bool
    fire_may_aim: bool
    full_auto_dv: str
    revised_gear: bool


class Basis(Record, frozen=True):
    """What a test starts from: a skill, or a sum of aptitudes (SOM×3 names SOM three times)."""

    skill: Key | None = None
    aptitudes: Annotated[tuple[Aptitude, ...], Meta(max_length=3)] = ()
    halved: bool = False


class SkillRule(Record, frozen=True):
    """A skill as the book lists it (EP-SKILL-1).

    `defaults` says whether it can be used untrained, and `fields` whether each field is a separate
    skill. `opposed_by` is what a target rolls against it, unless the dialog says otherwise.
    """

    aptitude: Aptitude
    defaults: bool = True
    fields: bool = False
    knowledge: bool = False
    opposed_by: Basis | None = None


class Modifiers(Record, frozen=True):
    """The book's modifiers for difficulty, range and combat situations."""

    difficulty: dict[Difficulty, int]
    range: dict[RangeBand, int]
    situation: dict[str, dict[str, int]]


DATA = Path(__file__).parents[1] / "data"


def load(name: str, shape: type[T], folder: Path = DATA) -> T:
    """Read a JSON data file, checking it against the type `shape`."""
    try:
        return msgspec.json.decode((folder / name).read_bytes(), type=shape)
    except msgspec.DecodeError as error:
        error.add_note(f"In {folder / name}, where `$[0]` is the first entry.")
        raise


PROFILES = load("profiles.json", dict[ProfileName, Profile])
SKILLS = load("skills.json", dict[str, SkillRule])
MODIFIERS = load("modifiers.json", Modifiers)


def profile_of(context: ActionContext) -> Profile:
    """Return the rules of the printing that the world has chosen."""
    return PROFILES[context.settings.profile]
