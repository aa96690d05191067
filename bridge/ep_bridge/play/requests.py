"""Answers one world's requests: resolve, record, and only then reply."""

from collections.abc import Callable
from functools import partial

import structlog
from msgspec import Struct
from msgspec.structs import replace

from ep_bridge.cards.audience import inherited_mode
from ep_bridge.cards.participants import Participants, SnapshotsWanted, by_actor, require
from ep_bridge.cards.revisions import Click, revise
from ep_bridge.cards.state import CardState, open_card
from ep_bridge.journal import ancestry
from ep_bridge.journal.entry import Entry, Issued
from ep_bridge.journal.journal import Journal
from ep_bridge.journal.timeline import Timeline
from ep_bridge.undo.card_changes import CardChanges
from ep_bridge.undo.patches import plan_all
from ep_protocol import messages
from ep_protocol.intents import Act, Answer, Revising, Undo
from ep_protocol.limits import INTENT_LIFE_MS, PREVIEW_SECONDS, WORK_SECONDS
from ep_rules.dice import Source
from ep_rules.phrases import Refusal, say

from . import queries
from .budget import Budget

log = structlog.get_logger()

Scheduler = Callable[[Callable[[], None]], object]


class RequestHandler(Struct, frozen=True):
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

    def _consult(self, request: queries.Question) -> messages.Reply:
        seconds = PREVIEW_SECONDS if isinstance(request, messages.Preview) else WORK_SECONDS
        with self.budget.of(seconds):
            return queries.answer(request, self.world, self.journal)

    def _submit(self, request: messages.Submit) -> messages.Resolved:
        if unfinished := self.journal.unfinished(self.world, request.head):
            pending, entry = unfinished
            if pending != request.id:
                raise Refusal("unfinished")
            return _repeat(request, entry, finished=False)
        timeline = self.journal.timeline(request.head)
        if answered := timeline.answer_to(request.id):
            return _repeat(request, answered, finished=True)
        if request.age_ms > INTENT_LIFE_MS:
            raise Refusal("expired")

        new_id = ancestry.new_id(self.journal.connection)
        outcome_id = ancestry.outcome_id(self.journal.connection, new_id, request.head)
        intent = request.intent
        ledger = CardChanges(timeline, self.journal.moment_of(), intent)
        with self.budget.of(WORK_SECONDS):
            if isinstance(intent, Act):
                case, others = (
                    self._open(request, intent, timeline, new_id),
                    tuple[CardState, ...](),
                )
            else:
                case, others = self._revise(request, intent, timeline, ledger)
            due, waiting = ledger.due(case, *others)
            fresh = by_actor(request.snapshots)
            require(fresh, due)
            gone = tuple(uuid for uuid in due if fresh[uuid] is None)
            if gone and len(gone) == len(due) and isinstance(intent, Undo):
                raise Refusal("nobody_to_undo")
            patches = plan_all(ledger, due, fresh, request.table)
        if isinstance(intent, Answer) and case.confirmed and not waiting:
            case = replace(case, held=False)

        written = tuple(patch for patch in patches if patch.set or patch.unset)
        outcome = Issued(outcome_id, request.head, written, gone, waiting)
        entry = Entry(request.sender, intent, request.table, case, outcome, others)
        self.journal.record(self.world, request.id, entry, ledger)
        self.after_reply(partial(_log_resolved, self.world, entry))
        return messages.Resolved(request.seq, entry.to_outcome())

    def _open(self, request: messages.Submit, act: Act, timeline: Timeline, card: str) -> CardState:
        sender = request.sender
        if act.follows and timeline.follower_of(act.follows, act.action):
            raise Refusal("already_followed")
        cast = Participants.of(act, sender, request.snapshots, request.bystanders)
        if followed := act.follows and timeline.case_of(act.follows):
            _check_follows(followed, cast, sender)
            act = replace(act, mode=inherited_mode(act.mode, followed.mode, gm=sender.gm))
        return open_card(card, act, sender, request.table, cast, self.source)

    def _revise(
        self, request: messages.Submit, intent: Revising, timeline: Timeline, ledger: CardChanges
    ) -> tuple[CardState, tuple[CardState, ...]]:
        """The card's case, and that of its follow-up if the card no longer leads to it."""
        if (before := timeline.case_of(intent.card)) is None:
            raise Refusal("unknown_card")
        landed = ledger.landed(before)
        click = Click(request.sender, request.snapshots, self.source, ledger.moment, landed)
        case, offers = revise(before, intent, click), before.lasting_offers()
        leads_elsewhere = offers and offers != case.lasting_offers()
        if not (leads_elsewhere and (follower := timeline.follower_of(case.card, offers[0]))):
            return case, ()
        if isinstance(intent, Answer):
            raise Refusal("already_followed")
        return case, (replace(follower, revision=follower.revision + 1, undone=True),)

    def _resume(self, request: messages.Resume) -> messages.Reply:
        if unfinished := self.journal.unfinished(self.world, request.head):
            intent, entry = unfinished
            said = say("log.resumed", world=self.world, title=entry.case.report.title)
            log.info("resumed", world=self.world, outcome=entry.outcome.id, said=said)
            return messages.Resolved(request.seq, entry.to_outcome(), id=intent)
        return messages.Done(request.seq)

    def _replan(self, request: messages.Replan) -> messages.Resolved:
        if (entry := self.journal.pending(self.world, request.outcome)) is None:
            raise Refusal("unknown_outcome")
        outcome, fresh = entry.outcome, by_actor(request.snapshots)
        timeline = self.journal.timeline(outcome.parent)
        ledger = CardChanges(timeline, self.journal.moment_of(outcome.id), entry.intent)
        due, _ = ledger.due(entry.case, *entry.others)
        due = {patch.uuid: due[patch.uuid] for patch in outcome.patches if patch.uuid in due}
        patches = plan_all(ledger, due, fresh, entry.table)
        replanned = {patch.uuid: patch for patch in patches}
        outcome = replace(outcome, patches=tuple(replanned.get(p.uuid, p) for p in outcome.patches))
        entry = replace(entry, outcome=outcome)
        self.journal.replan(entry, replanned, ledger)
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


def _check_follows(offering: CardState, cast: Participants, sender: messages.Sender) -> None:
    """Taking an offer ends it, so a player may take only their own."""
    parts = [part for part in offering.report.parts if part.follow_ups]
    if offering.undone or any(offering.withdrawn(part.key) for part in parts):
        raise Refusal("already_undone")
    offered = {part.who.uuid for part in parts}
    if not sender.gm and offered.isdisjoint(actor.who.uuid for actor in cast.actors):
        raise Refusal("not_offered")
