"""The labelled parts of a printed character, such as "Skills:" and "Implants:"."""

import re

from ..cleaning import fold
from ..draft import Draft
from .entries import ratings, read_armor, read_items, read_rep, read_skills, read_weapons

_LABELS = {
    "skills": "(?:active |knowledge )?skills?|comp[ée]tences?(?: actives| de connaissances?)?",
    "weapons": "(?:typical |primary |secondary )?weapons?|attacks?|attaques?|melee|ranged"
    "|armes?(?: typiques?| principales?)?",
    "armor": "armou?r|armure",
    "implant": "(?:additional )?implants?|ware|enhancements?|augmentations?|am[ée]liorations?",
    "trait": "(?:ego |morph |common )?traits?|ego|(?:dis)?advantages|(?:d[ée]s)?avantages",
    "sleight": "(?:psi |suggested )?sleights?|psi-(?:chi|gamma|epsilon)|passes(?: psi)?",
    "gear": "gear|software|logiciels?|equipment|[ée]quipement",
    "morph": "morphe?",
    "movement": "movement(?: rate)?|mobility(?: systems?)?|allure"
    "|syst[èe]mes? de (?:mobilit[ée]+|mouvements?)",
    "notes": "notes?|special(?: rules)?",
    "name": "name|nom",
    "other": "r[ée]p(?:utation)?|motivations?|background|faction|historique|starting credit"
    "|disorders?|roleplaying|appearance|apparence|description|tactics|tactiques?|stress test"
    "|numbers|aptitude maximum|speed modifier|credits?|cr[ée]dits?",
}
LABEL = re.compile(
    "(?<![\\w@-])(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items()) + ")"
    # The adventures give "melee Club 40 (DV…)" a line of its own, with no colon.
    r"(?: {0,3}:|(?:(?<=melee)|(?<=ranged))(?= [^\W\d][^,:()]{0,50}\((?:AP|DV)\b))",
    re.IGNORECASE,
)
# "Exotic Melee Weapon: Tentacles" is a skill, not the start of a list of weapons.
_EXOTIC = re.compile(r"(?i)exotic (?:melee |ranged )?$")


def split_sections(text: str) -> list[tuple[re.Match[str] | None, str]]:
    """Each label with the text that follows it. The text before the first label has None."""
    labels = [
        label
        for label in LABEL.finditer(text)
        if not _EXOTIC.search(before := text[max(0, label.start() - 60) : label.start()])
        and not re.search(r"\([^()]{0,25}$", before)
    ]
    starts = [0, *(label.end() for label in labels)]
    ends = [*(label.start() for label in labels), len(text)]
    bodies = (text[start:end].strip(" ■") for start, end in zip(starts, ends, strict=True))
    return list(zip([None, *labels], bodies, strict=True))


def read_sections(draft: Draft, text: str) -> None:
    read_rep(draft, text)
    for label, body in split_sections(text):
        if label is None:
            draft.note("", body)
            continue
        if label.lastgroup != "skills":
            draft.note(label[0].rstrip(" :"), body)
        if fold(label[0]) in ("background", "historique"):
            draft.npc = False
        _read_section(draft, label, body)
        draft.check_size()


def _read_section(draft: Draft, label: re.Match[str], body: str) -> None:
    morph = draft.morphs[0]
    match label.lastgroup:
        case "skills":
            read_skills(draft, body)
        case "weapons":
            read_weapons(draft, f"ranged {body}" if fold(label[0]) == "ranged" else body)
        case "armor":
            read_armor(draft, body)
        case "implant":
            read_items(draft, body, "implant", 0)
        case "trait" | "sleight" | "gear" as kind:
            read_items(draft, body, kind)
        case "morph" if morph.name:  # A sample character's second "Morph:" lists its traits.
            read_items(draft, body, "trait", 0)
        case "morph":
            morph.name = body
        case "movement":
            morph.movement = ratings(body)
            if re.search("mobil|systeme", fold(label[0])):
                morph.kind = morph.kind or "synthmorph"
        case "notes":
            read_items(draft, body, None)
        case "name":
            draft.name = body
