"""Answers one world's requests: resolve, record, and only then reply."""

import secrets
from collections.abc import Callable
from functools import partial

import structlog
from msgspec import Struct
from msgspec.structs import replace

from ep_protocol import messages
from ep_protocol.intents import Act, Undo
from ep_protocol.limits import INTENT_LIFE_MS, PREVIEW_SECONDS, WORK_SECONDS
from ep_rules.dice import Source
from ep_rules.phrases import Refusal, say

from . import ancestry, questions
from .audience import inherited_mode
from .budget import Budget
from .case import Case, open_case, revise
from .cast import Cast, SnapshotsWanted, by_actor, require
from .entry import Entry, Issued
from .journal import Journal, Timeline
from .ledger import owed
from .patches import plan_all

log = structlog.get_logger()

Scheduler = Callable[[Callable[[], None]], object]


class Referee(Struct, frozen=True):
    world: str
    journal: Journal
    source: Source
    budget: Budget
    after_reply: Scheduler

    def answer(self, request: messages.Request) -> messages.Reply:
        try:
            match request:
                case messages.Submit():
                    return self._submit(request)
                case messages.Resume():
                    return self._resume(request)
                case messages.Replan():
                    return self._replan(request)
                case messages.Acknowledge():
                    return self._acknowledge(request)
                case messages.CheckLease():
                    return messages.Done(request.seq)
                case _:
                    return self._consult(request)
        except SnapshotsWanted as wanted:
            return messages.Wanted(request.seq, wanted.uuids)

    def _consult(self, request: questions.Question) -> messages.Reply:
        seconds = PREVIEW_SECONDS if isinstance(request, messages.Preview) else WORK_SECONDS
        with self.budget.of(seconds):
            return questions.answer(request, self.world, self.journal)

    def _submit(self, request: messages.Submit) -> messages.Resolved:
        if unfinished := self.journal.unfinished(self.world, request.head):
            intent, entry = unfinished
            if intent != request.id:
                raise Refusal("unfinished")
            return _repeat(request, entry, finished=False)
        timeline = self.journal.timeline(request.head)
        if answered := timeline.answer_to(request.id):
            return _repeat(request, answered, finished=True)
        if request.age_ms > INTENT_LIFE_MS:
            raise Refusal("expired")

        new_id = secrets.token_hex(8)
        outcome_id = ancestry.outcome_id(self.journal.connection, new_id, request.head)
        with self.budget.of(WORK_SECONDS):
            case = self._case(request, timeline, new_id)
            is_new = isinstance(request.intent, Act)
            moves, waiting = owed(case, [] if is_new else timeline.moves_by(case.card))
            fresh = by_actor(request.snapshots)
            require(fresh, (move.uuid for move in moves))
            # A new card revises nothing, so it is spared a query for each actor.
            moves_on = (lambda *_: []) if is_new else timeline.moves_on
            patches, made, gone = plan_all(moves, fresh, request.table, moves_on)
        if gone and not patches and isinstance(request.intent, Undo):
            raise Refusal("nobody_to_undo")

        outcome = Issued(outcome_id, request.head, patches, gone, waiting)
        entry = Entry(request.sender, request.intent, request.table, case, tuple(moves), outcome)
        self.journal.record(self.world, request.id, entry, made)
        self.after_reply(partial(_log_resolved, self.world, entry))
        return messages.Resolved(request.seq, entry.to_outcome())

    def _case(self, request: messages.Submit, timeline: Timeline, new_id: str) -> Case:
        intent, sender, snapshots = request.intent, request.sender, request.snapshots
        if isinstance(intent, Act):
            if intent.follows and timeline.is_followed(intent.follows):
                raise Refusal("already_followed")
            cast = Cast.of(intent, sender, snapshots, request.bystanders)
            if followed := intent.follows and timeline.latest_of(intent.follows):
                if not sender.gm:
                    _check_follows(followed, cast)
                intent = replace(intent, mode=inherited_mode(intent.mode, followed.case.mode))
            return open_case(new_id, intent, sender, request.table, cast, self.source)
        if (latest := timeline.latest_of(intent.card)) is None:
            raise Refusal("unknown_card")
        return revise(latest.case, intent, sender, snapshots, self.source)

    def _resume(self, request: messages.Resume) -> messages.Reply:
        if unfinished := self.journal.unfinished(self.world, request.head):
            _, entry = unfinished
            said = say("log.resumed", world=self.world, title=entry.case.report.title)
            log.info("resumed", world=self.world, outcome=entry.outcome.id, said=said)
            return messages.Resolved(request.seq, entry.to_outcome())
        return messages.Done(request.seq)

    def _replan(self, request: messages.Replan) -> messages.Resolved:
        if (entry := self.journal.pending(self.world, request.outcome)) is None:
            raise Refusal("unknown_outcome")
        outcome, fresh = entry.outcome, by_actor(request.snapshots)
        moves = [move for move in entry.owed if fresh.get(move.uuid)]
        timeline = self.journal.timeline(outcome.parent)
        patches, made, _ = plan_all(moves, fresh, entry.table, timeline.moves_on)
        replanned = {patch.uuid: patch for patch in patches}
        outcome = replace(outcome, patches=tuple(replanned.get(p.uuid, p) for p in outcome.patches))
        entry = replace(entry, outcome=outcome)
        self.journal.replan(entry, replanned, made)
        return messages.Resolved(request.seq, entry.to_outcome())

    def _acknowledge(self, request: messages.Acknowledge) -> messages.Done:
        if (patches := self.journal.pending_patches(self.world, request.outcome)) is not None:
            if request.results.keys() != {patch.uuid for patch in patches}:
                raise Refusal("malformed", detail="results must name each patch's uuid")
            self.journal.finish(request.outcome, request.results.items())
        return messages.Done(request.seq)


def _log_resolved(world: str, entry: Entry) -> None:
    intent, case = entry.intent.__struct_config__.tag, entry.case
    log.info(
        "resolved",
        world=world,
        intent=intent,
        action=case.action.__struct_config__.tag,
        card=case.card,
        revision=case.revision,
        said=say(f"log.resolved.{intent}", world=world, title=case.report.title),
    )


def _repeat(request: messages.Submit, entry: Entry, *, finished: bool) -> messages.Resolved:
    if (entry.sender.id, entry.intent) != (request.sender.id, request.intent):
        raise Refusal("id_reused")
    return messages.Resolved(request.seq, entry.to_outcome(), finished)


def _check_follows(offering: Entry, cast: Cast) -> None:
    """Taking an offer ends it, so a player may take only their own."""
    offered = {part.who.uuid for part in offering.case.report.parts if part.follow_ups}
    if offered.isdisjoint(actor.who.uuid for actor in cast.actors):
        raise Refusal("not_offered")
