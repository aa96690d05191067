"""What players may read of a report. Cards, previews and exports all get it from here.

A `Who` says whether players can see the actor (`hidden`) and whether one of them plays it (`npc`).
The module's `visibility.mjs` works that out, since only Foundry knows where tokens are.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from .action import Actor
from .phrases import Phrase, Slot, Who, say
from .report import MOST_FACTS, Fact, Part, Report, Step, Term, nonzero, total

# The only facts with a number in them that players see on an NPC's row, by the start of their key:
# what was dealt or rolled in the open, a challenge's progress, and the odds that a GM may allow.
_OPEN_FIGURES = (
    *("attack.bursts", "attack.dv", "attack.moxie_spent", "attack.pushed", "psi.penalty."),
    *("ml.against", "ml.conflict.loss", "ml.conflict.with_extra", "ml.successes", "test.sprint"),
    *("ml.challenge.", "forecast.drop", "forecast.wound"),
)


def is_seen(who: Who) -> bool:
    """Whether players may know that the actor is there, and by what name."""
    return not who.hidden


def shows_figures(who: Who) -> bool:
    """Whether players may see the actor's skills, pools and totals."""
    return is_seen(who) and not who.npc


def is_known_to_sender(actor: Actor) -> bool:
    """Whether a preview may depend on the actor's figures. A GM owns everyone."""
    return actor.owned or shows_figures(actor.who)


def for_players(report: Report, actors: Sequence[Who]) -> Report:
    """What every player may read, given who acts. With no parts, they get no sign of the action.

    When all who act are hidden, the players' characters still get their own rows, but only an
    `overt` action says what happened to them.
    """
    # The GM who rolls in the open for one NPC with no token means the roll to be seen.
    nameless = [who for who in actors if who.unplaced and len(actors) == 1]
    is_open = bool(nameless) or any(map(is_seen, actors))
    is_announced = is_open or report.overt
    may_see = is_seen if is_announced else shows_figures
    parts = tuple(_row(part) for part in report.parts if may_see(part.who) or part.who in nameless)
    if not (is_announced and parts):
        return Report(say("card.untold"), parts, brief=report.brief, terse=report.terse)
    return replace(
        report,
        # The name of a weapon, say, would tell something of whoever is hidden.
        title=masked(report.title) if is_open or not report.title.slots else say("card.untold"),
        parts=parts,
        headlines=tuple(line for line in report.headlines if masked(line) == line),
        steps=tuple(map(_masked_step, report.steps)),
    )


def for_sender(report: Report, actors: Sequence[Who], owned: Iterable[str]) -> Report:
    """A player's preview: what every player may read, and the whole of their own rows."""
    public, own = for_players(report, actors), set(owned)
    rows = {part.key: part for part in public.parts}
    rows |= {part.key: part for part in report.parts if part.who.uuid in own}
    return replace(public, parts=tuple(rows[part.key] for part in report.parts if part.key in rows))


def move_to_hidden_row(report: Report, targets: Sequence[Actor], *keys: str) -> Report:
    """Moves what the first row says of the targets to the row of one that is hidden, if any is.

    `keys` are how those facts and terms begin, such as "range.". The first row keeps the sum of
    the terms, so that its working still adds up. A hidden target may be a player's, so that row is
    given nothing that players may not know of whoever acts.
    """
    hidden = [each.who for each in targets if not is_seen(each.who)]
    own, *others = report.parts
    holder = next((part for part in others if part.who in hidden), None)
    if holder is None or not is_seen(own.who):
        return report

    def is_about_targets(phrase: Phrase) -> bool:
        return phrase.key.startswith(keys)

    def summed(step: Step) -> Step:
        secret = tuple(term for term in step.terms if is_about_targets(term.reason))
        kept = (term for term in step.terms if term not in secret)
        return replace(step, terms=(*kept, *nonzero([Term(say("reason.untold"), total(secret))])))

    facts = [fact for fact in own.facts if is_about_targets(fact.phrase)]
    # Players never read an NPC's working, so it stays where it is.
    working = tuple(map(summed, own.steps)) if shows_figures(own.who) else own.steps
    steps = [replace(old, dice=()) for old in own.steps if old not in working]
    with_details = replace(
        holder, facts=(*facts, *holder.facts)[:MOST_FACTS], steps=(*steps, *holder.steps)
    )
    own = replace(
        own,
        facts=tuple(fact for fact in own.facts if fact not in facts),
        steps=working,
    )
    return replace(
        report, parts=(own, *(with_details if part is holder else part for part in others))
    )


def name_of(who: Who) -> Phrase:
    """The name on a row of a report that `for_players` has made."""
    return say("verbatim", text=who) if is_seen(who) else say("attack.someone")


def masked(phrase: Phrase) -> Phrase:
    """With "someone" for each actor that players cannot see."""
    if not phrase.slots:
        return phrase
    return Phrase(phrase.key, {name: _masked_slot(slot) for name, slot in phrase.slots.items()})


def _masked_slot(slot: Slot) -> Slot:
    if isinstance(slot, Who) and not is_seen(slot):
        return say("card.someone")
    return masked(slot) if isinstance(slot, Phrase) else slot


def _masked_term(term: Term) -> Term:
    return replace(term, reason=masked(term.reason))


def _masked_step(step: Step) -> Step:
    return replace(
        step,
        terms=tuple(map(_masked_term, step.terms)),
        sum=step.sum and _masked_term(step.sum),
        label=step.label and masked(step.label),
        result=step.result and masked(step.result),
    )


def _has_figure(slot: Slot) -> bool:
    if isinstance(slot, Phrase):
        return any(map(_has_figure, slot.slots.values()))
    return isinstance(slot, int)


def _is_open(fact: Fact) -> bool:
    """Whether players see it on an NPC's row."""
    is_allowed = fact.phrase.key.startswith(_OPEN_FIGURES) or not _has_figure(fact.phrase)
    return is_allowed and not fact.private


def _row(part: Part) -> Part:
    """Offers are left out: they are for the actor's owners, who get the row whole."""
    if shows_figures(part.who):
        facts, steps = part.facts, tuple(map(_masked_step, part.steps))
    else:
        facts = tuple(fact for fact in part.facts if _is_open(fact))
        # An NPC's dice fall in the open, except a pool, whose size is their skill.
        steps = tuple(Step(dice=s.dice if s.counts_from is None else ()) for s in part.steps)
    return Part(
        part.key,
        part.who if is_seen(part.who) else replace(part.who, name=""),
        masked(part.verdict),
        part.tone,
        part.roll,
        tuple(Fact(masked(fact.phrase), fact.tone) for fact in facts),
        steps,
        awaited=part.awaited,
        tally=part.tally,
    )
