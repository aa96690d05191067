"""An action's case: all that is needed to run it again, and to know what its card should say."""

from typing import Any

from msgspec.structs import replace

from ep_protocol.intents import Act, Amend, Answer, Confirm, Mode, OnCard, Undo
from ep_protocol.messages import Sender
from ep_protocol.outcomes import Card, Snapshots
from ep_rules.action import Table
from ep_rules.bounds import Record
from ep_rules.dice import Dice, Die, Source
from ep_rules.effects import Effect, is_immediate
from ep_rules.phrases import Refusal
from ep_rules.report import Part, Report
from ep_rules.systems import AnyAction
from ep_rules.visibility import for_players

from .cast import Cast, by_actor, require


class Case(Record, frozen=True):
    """The report and effects are kept, so that a later release undoes what this one did."""

    card: str
    author: str
    mode: Mode
    table: Table
    cast: Cast
    action: AnyAction
    dice: tuple[Die, ...]
    report: Report
    effects: tuple[Effect, ...]
    held: bool
    revision: int = 1
    answers: dict[str, str] = {}
    undone_parts: tuple[str, ...] = ()
    undone: bool = False
    amended: bool = False
    follows: str | None = None
    confirmed: bool = False

    def withdrawn(self, part: str) -> bool:
        return self.undone or part in self.undone_parts

    def to_card(self, *, waiting: bool) -> Card:
        return Card(
            version=1,
            id=self.card,
            revision=self.revision,
            author=self.author,
            mode=self.mode,
            action=self.action,
            actors=tuple(actor.who.uuid for actor in self.cast.actors),
            report=self.report,
            effective_parts=tuple(dict.fromkeys(effect.part for effect in self.effects)),
            undone_parts=self.undone_parts,
            undone=self.undone,
            amended=self.amended,
            waiting=waiting,
            targets=tuple(t.who.token or t.who.uuid for t in self.cast.targets if t),
            follows=self.follows,
            public=for_players(self.report, self.cast.acting),
        )


def open_case(
    card: str, act: Act, sender: Sender, table: Table, cast: Cast, source: Source
) -> Case:
    if act.mode == "secret" and not sender.gm:
        raise Refusal("gm_only")
    dice = Dice(source)
    resolution = act.action.resolve(cast.scene(table, {}), dice)
    # A moving bar would give a blind result away.
    held = act.hold or resolution.held or act.mode == "blind"
    return Case(
        card=card,
        author=sender.id,
        mode=act.mode,
        table=table,
        cast=cast,
        action=act.action,
        dice=dice.rolled,
        report=resolution.report,
        effects=resolution.effects,
        held=held,
        follows=act.follows,
    )


def revise(
    case: Case,
    intent: Answer | Amend | Confirm | Undo,
    sender: Sender,
    snapshots: Snapshots,
    source: Source,
) -> Case:
    """The case after something is done to its card."""
    if not sender.gm and (not isinstance(intent, Answer) or case.mode == "blind"):
        raise Refusal("gm_only")
    if intent.revision != case.revision and not _is_awaited(case, intent):
        raise Refusal("stale_card")
    case = replace(case, revision=case.revision + 1)
    if isinstance(intent, Confirm):
        return _confirm(case, snapshots, source)
    if case.undone:
        raise Refusal("already_undone")
    if isinstance(intent, Undo):
        return _undo(case, intent.part)
    if isinstance(intent, Answer):
        answering = _check_answer(case, intent, sender, snapshots)
        if answering.awaited:
            case = _caught_up(case, {answering.who.uuid}, snapshots)
        case = replace(case, answers={**case.answers, intent.slot: intent.choice})
    elif type(intent.action) is not type(case.action):
        raise Refusal("other_action")
    else:
        case = replace(case, action=intent.action, amended=True)
        if intent.targets is not None:
            case = _retarget(case, case.cast.retargeted(intent.targets, snapshots))
    case, asks_to_hold = _run_again(case, snapshots, source)
    held = case.held or case.mode == "blind" or (asks_to_hold and isinstance(intent, Answer))
    return replace(case, held=held)


def _confirm(case: Case, snapshots: Snapshots, source: Source) -> Case:
    if case.held and not case.confirmed and not case.undone:
        current = _caught_up(case, {effect.who.uuid for effect in case.effects}, snapshots)
        if current != case:
            case, _ = _run_again(current, snapshots, source)
    return replace(case, held=False, confirmed=True)


def _caught_up(case: Case, uuids: set[str], snapshots: Snapshots) -> Case:
    """A result that has waited lands on its victims as they are now, after any other hits."""
    paid = {effect.who.uuid for effect in case.effects if is_immediate(effect)}
    fresh = by_actor(snapshots)
    require(fresh, sorted(uuids))
    then: dict[str, Any] = {each.who.uuid: each.sheet for each in case.cast.everyone}
    sheets = {
        uuid: then[uuid].caught_up(found.sheet, paid=uuid in paid)
        for uuid in uuids
        if (found := fresh[uuid])
    }
    return replace(case, cast=case.cast.with_sheets(sheets))


def _run_again(case: Case, snapshots: Snapshots, source: Source) -> tuple[Case, bool]:
    """On the same dice. Also says whether the rules want the effects to wait for the GM."""
    everyone = [each.who.uuid for each in case.cast.everyone]

    def roll(name: str, faces: int) -> int:
        # Asking for a snapshot after the roll would roll again, but only the dice that hurt.
        require(by_actor(snapshots), everyone)
        return source(name, faces)

    dice = Dice(roll, case.dice)
    resolution = case.action.resolve(case.cast.scene(case.table, case.answers), dice)
    rerun = replace(
        case,
        dice=dice.rolled,
        report=resolution.report,
        effects=resolution.effects,
        answers={s: c for s, c in case.answers.items() if s in resolution.answered},
    )
    return rerun, resolution.held


def _is_awaited(case: Case, intent: OnCard) -> bool:
    """A question stays open while others answer theirs, though each answer is a revision."""
    return isinstance(intent, Answer) and any(
        part.awaited and any(offer.slot == intent.slot for offer in part.offers)
        for part in case.report.parts
    )


def _retarget(case: Case, cast: Cast) -> Case:
    """A slot's dice go to whoever takes it, but not the choices of the one who left it."""
    pairs = enumerate(zip(case.cast.targets, cast.targets, strict=False))
    changed = {f"target{slot}" for slot, (before, after) in pairs if before != after}
    return replace(
        case,
        cast=cast,
        answers={s: c for s, c in case.answers.items() if s.partition(".")[0] not in changed},
        undone_parts=tuple(part for part in case.undone_parts if part not in changed),
    )


def _undo(case: Case, part: str | None) -> Case:
    if part is None:
        return replace(case, undone=True)
    parts = {each.key for each in case.report.parts}
    if part not in parts or part in case.undone_parts:
        raise Refusal("already_undone")
    undone_parts = (*case.undone_parts, part)
    return replace(case, undone_parts=undone_parts, undone=parts <= set(undone_parts))


def _check_answer(case: Case, answer: Answer, sender: Sender, snapshots: Snapshots) -> Part:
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
