"""Hacking, Ego subversion and psi: how hard each action is, and who may try."""

from typing import Literal

from ep_rules.moonlight_settings import MoonlightSettings, SpecialActionRow
from ep_rules.patterns import like
from ep_rules.phrases import Refusal, Who

from .checks import ARDUOUS, AVERAGE, Verdict
from .sheets import MoonlightSheet
from .tables import tables

Discipline = Literal["intrusion", "psi"]

KINDS = {"intrusion": ("hacking", "subversion"), "psi": ("psi_chi", "psi_gamma")}
# The difficulty of an action that the tables do not list (ML-HACK-3, ML-PSI-4).
UNLISTED = {"intrusion": ARDUOUS, "psi": AVERAGE}
# What an intrusion rolls unless another skill is chosen.
INTRUSION_SKILL = "infosec"
# The characters who are offered psi (ML-PSI-1). An async with no biological brain is among them,
# so that `require_psi` can tell them why it fails.
OFFERED_PSI = (like(MoonlightSheet, is_async=True),)


def listed(
    discipline: Discipline, key: str | None, rules: MoonlightSettings
) -> SpecialActionRow | None:
    """Return the table's row with this key, or None if there is none in this discipline."""
    row = tables(rules).deeds.get(key or "")
    return row if row and row.kind in KINDS[discipline] else None


def special_difficulty(
    discipline: Discipline, row: SpecialActionRow | None, *, willing: bool = False
) -> int:
    """Return the row's difficulty, or the default (ML-HACK-2, ML-SUB-1, ML-PSI-2)."""
    if row is None:
        return UNLISTED[discipline]
    return row.difficulty if willing or row.unwilling is None else row.unwilling


def is_noticed(concealment: Verdict) -> bool:
    """Whether the system notices the intruder: their Concealment test failed (ML-HACK-1)."""
    return not concealment.passed


def require_psi(who: Who, *, is_async: bool, biological_brain: bool) -> None:
    """Refuse psi to anyone but an async in a biological brain (ML-PSI-1, ML-PSI-4)."""
    if not biological_brain:
        raise Refusal("ml.no_biological_brain", who=who)
    if not is_async:
        raise Refusal("ml.not_async", who=who)
