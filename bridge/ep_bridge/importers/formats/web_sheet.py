"""The JSON of ledlogic's web character sheet, which people type by hand."""

import re

from ep_rules.phrases import say

from ..draft import APTITUDES, Draft, MorphLine, truncate_name
from ..names import aptitude_named
from ..text.entries import read_items, specialized, weapon_with
from ..text.stat_table import HEADS
from .json_value import JsonValue


def read(root: JsonValue) -> Draft:
    spec = root["spec"]
    overview, aptitudes = spec["overview"], spec["aptitudes"]
    draft = Draft("web_sheet", overview["name"].text, morphs=[MorphLine(overview["morph"].text)])
    for name in APTITUDES:
        if (base := aptitudes["base"][name].number_or_none) is not None:
            draft.ego[name] = base
            draft.aptitudes[name] = base + aptitudes["morph"][name].number
    draft.set_figures(
        **{HEADS[k]: v.number_or_none for k, v in spec["stats"].members.items() if k in HEADS}
    )
    if draft.figures.get("durability") == 0:
        draft.morphs[0].kind = "infomorph"
    for group in spec["skills"].elements:
        for line in group.elements:
            _read_skill(draft, truncate_name(line.text).lstrip(": "))
    draft.rep = {network[:1]: score.number for network, score in spec["rep"].members.items()}
    for entry in spec["weapons"].elements:
        if entry["name"].text:
            weapon = weapon_with(entry["name"].text, entry["dv"].text, entry["ap"].number_or_none)
            weapon.score = entry["skill"].number or None
            draft.weapons.append(weapon)
            draft.note(weapon.name, entry["rounds"].text)
    read_items(draft, _listed(spec["traits"]), "trait")
    read_items(draft, _listed(spec["implants"]), "implant", 0)
    read_items(draft, _listed(spec["gear"]), "gear")
    armor = spec["armor"]
    if armor["energy"].number_or_none is not None or armor["kinetic"].number_or_none is not None:
        draft.armor = armor["energy"].number, armor["kinetic"].number
    draft.note("Player", spec["player"].text)
    for label, value in overview.members.items():
        if label not in ("name", "morph", "moxie"):
            draft.note(label.capitalize(), value.text)
    read = "player overview aptitudes stats skills rep weapons armor traits implants"
    for label, value in spec.members.items():
        if label not in read.split():
            draft.note(label.capitalize(), value.text or _listed(value).replace("\n", ", "))
    return draft


def _listed(entries: JsonValue) -> str:
    return "\n".join(each.text for each in entries.elements)


def _read_skill(draft: Draft, line: str) -> None:
    """Reads a line such as `Fray,REF,70 5 75`, whose numbers are base, bonus and total.

    In `50/60`, the second number is the total with a specialization, and is ignored.
    """
    row = re.fullmatch(r"(.+), ?([A-Za-z]{3})\*? ?(?:[, ](.*))?", line)
    if not row:
        if re.search(r"\d", line):
            draft.report_unread(line)
        return
    numbers = [int(each) for each in re.findall(r"(?<![/(\d])-?\d{1,3}", row[3] or "")]
    if not any(numbers):
        return
    skill = specialized(row[1], numbers[-1])
    skill.aptitude = aptitude_named(row[2])
    draft.skills.append(skill)
    if len(numbers) == 3 and numbers[0] + numbers[1] != numbers[2]:
        draft.warn(say("import.warning.bad_sum", name=skill.name, total=skill.total))
