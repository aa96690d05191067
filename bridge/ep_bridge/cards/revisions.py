"""What answering, amending, applying, undoing or restoring does to a card."""

from msgspec import Struct
from msgspec.structs import replace

from ep_protocol.intents import Amend, Answer, Confirm, OnCard, Restore, Revising, Undo
from ep_protocol.messages import Sender
from ep_protocol.outcomes import Snapshots
from ep_rules.action import Resolution
from ep_rules.dice import Dice, NeverRolled, Source
from ep_rules.effects import is_immediate
from ep_rules.phrases import Refusal
from ep_rules.report import Part

from .participants import by_actor, require
from .state import CardState


class Click(Struct, frozen=True):
    """Who revises a card, when, and with what fresh `snapshots`.

    The card's result has already `landed` on some actors, and has yet to on the others.
    """

    sender: Sender
    snapshots: Snapshots
    source: Source
    moment: int
    landed: set[str]


def revise(case: CardState, intent: Revising, click: Click) -> CardState:
    """The case after something is done to its card."""
    if not click.sender.gm and (not isinstance(intent, Answer) or case.mode == "blind"):
        raise Refusal("gm_only")
    if intent.revision != case.revision and not _is_awaited(case, intent):
        raise Refusal("stale_card")
    case = replace(case, revision=case.revision + 1)
    match intent:
        case Confirm():
            return _confirm(case, click)
        case Restore():
            return retold(_restore(case, intent.part))
        case _ if case.undone:
            raise Refusal("already_undone")
        case Undo(part=None):
            return replace(case, undone=True)
        case Undo(part=str(part)):
            return retold(_exempt(case, part))
        case Answer():
            return _answer(case, intent, click)
        case _:
            assert isinstance(intent, Amend)
            return _amend(case, intent, click)


def _answer(case: CardState, intent: Answer, click: Click) -> CardState:
    answering = _check_answer(case, intent, click.sender, click.snapshots)
    if answering.awaited:
        case = _asked_now(case, answering.who.uuid, click)
    case = replace(case, answers={**case.answers, intent.slot: intent.choice})
    case, resolution = _run_again(case, click)
    return replace(case, held=case.held or case.mode == "blind" or resolution.held)


def _amend(case: CardState, intent: Amend, click: Click) -> CardState:
    if type(intent.action) is not type(case.action):
        raise Refusal("other_action")
    case = replace(case, action=intent.action, amended=True)
    if intent.targets is not None:
        case = _retarget(case, intent.targets, click)
    case, _ = _run_again(case, click)
    return replace(case, held=case.held or case.mode == "blind")


def _confirm(case: CardState, click: Click) -> CardState:
    """A result that has waited lands on its victims as they are now, after any other hits."""
    waiting = (e for e in case.effects if not (is_immediate(e) or case.withdrawn(e.part)))
    involved = {effect.who.uuid for effect in waiting}
    if case.held and not (case.confirmed or case.undone):
        involved |= {each.who.uuid for each in (*case.cast.actors, *case.cast.targets) if each}
        involved |= {part.who.uuid for part in case.report.parts}
    victims = sorted(involved - click.landed)
    fresh = by_actor(click.snapshots)
    require(fresh, victims)
    sheets = {uuid: found.sheet for uuid in victims if (found := fresh[uuid])}
    changed = {uuid: sheet for uuid, sheet in sheets.items() if sheet != case.landing_of(uuid)}
    seen = case.seen | dict.fromkeys(sheets, click.moment)
    case = replace(case, later=case.later | changed, seen=seen, held=False, confirmed=True)
    return _run_again(case, click)[0] if changed else case


def _asked_now(case: CardState, uuid: str, click: Click) -> CardState:
    """Whoever answers a question rolls as they are now.

    One who has paid something for the card is judged as before, or they would pay it twice.
    """
    found = by_actor(click.snapshots)[uuid]
    assert found is not None
    case = replace(case, seen=case.seen | {uuid: click.moment})
    if uuid in click.landed:
        return case
    if any(effect.who.uuid == uuid and is_immediate(effect) for effect in case.effects):
        return replace(case, later=case.later | {uuid: found.sheet})
    later = {other: sheet for other, sheet in case.later.items() if other != uuid}
    return replace(case, cast=case.cast.with_sheets({uuid: found.sheet}), later=later)


def _run_again(case: CardState, click: Click) -> tuple[CardState, Resolution]:
    """On the same dice."""
    everyone = [each.who.uuid for each in case.cast.everyone]

    def roll(name: str, faces: int) -> int:
        # A request that lacks a snapshot is sent again, with new dice. Only a harmful roll needs
        # its victim's, so all are required before any roll, or harmful ones would be rolled twice.
        require(by_actor(click.snapshots), everyone)
        return click.source(name, faces)

    dice = Dice(roll, case.dice)
    resolution = case.resolve(dice)
    rerun = replace(
        case,
        dice=dice.rolled,
        report=resolution.report,
        effects=resolution.effects,
        answers={s: c for s, c in case.answers.items() if s in resolution.answered},
    )
    return rerun, resolution


def _retarget(case: CardState, targets: tuple[str, ...], click: Click) -> CardState:
    """A slot's dice go to whoever takes it, but not the choices of the one who left it."""
    cast = case.cast.retargeted(targets, click.snapshots)
    pairs = enumerate(zip(case.cast.targets, cast.targets, strict=False))
    changed = {f"target{slot}" for slot, (before, after) in pairs if before != after}
    newcomers = {each.who.uuid for each in cast.targets if each and each not in case.cast.targets}
    return replace(
        case,
        cast=cast,
        answers={s: c for s, c in case.answers.items() if s.partition(".")[0] not in changed},
        undone_parts=tuple(part for part in case.undone_parts if part not in changed),
        later={uuid: sheet for uuid, sheet in case.later.items() if uuid not in newcomers},
        seen=case.seen | dict.fromkeys(newcomers, click.moment),
    )


def _exempt(case: CardState, part: str) -> CardState:
    if part not in _parts(case) or part in case.undone_parts:
        raise Refusal("already_undone")
    undone_parts = (*case.undone_parts, part)
    return replace(case, undone_parts=undone_parts, undone=_parts(case) <= set(undone_parts))


def _restore(case: CardState, part: str) -> CardState:
    """A card whose rows were all undone one by one stands again with the first that is restored."""
    if part not in case.undone_parts:
        raise Refusal("not_undone")
    if case.undone and (case.follows or not _parts(case) <= set(case.undone_parts)):
        raise Refusal("already_undone")
    undone_parts = tuple(other for other in case.undone_parts if other != part)
    return replace(case, undone_parts=undone_parts, undone=False)


def _parts(case: CardState) -> set[str]:
    return {part.key for part in case.report.parts}


def retold(case: CardState) -> CardState:
    """The headlines count only those who are not exempt. Everything else stays as it was."""
    try:
        headlines = case.resolve(Dice.recorded(case.dice)).report.headlines
    except (Refusal, NeverRolled):
        # The rules of a later release may not play an old card, which must still be undone.
        return case
    return replace(case, report=replace(case.report, headlines=headlines))


def _is_awaited(case: CardState, intent: OnCard) -> bool:
    """A question stays open while others answer theirs, though each answer is a revision."""
    return isinstance(intent, Answer) and any(
        part.awaited and any(offer.slot == intent.slot for offer in part.offers)
        for part in case.report.parts
    )


def _check_answer(case: CardState, answer: Answer, sender: Sender, snapshots: Snapshots) -> Part:
    for part in case.report.parts:
        offered = any((o.slot, o.choice) == (answer.slot, answer.choice) for o in part.offers)
        if offered and not case.withdrawn(part.key):
            require(snapshots, [part.who.uuid])
            if (actor := snapshots[part.who.uuid]) is None:
                raise Refusal("gone")
            if not (sender.gm or actor.owned):
                raise Refusal("not_owner")
            return part
    raise Refusal("not_offered")
