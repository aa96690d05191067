"""Answers one world's requests: resolve, record, and only then reply."""

import secrets
from collections.abc import Sequence
from functools import partial

import structlog
from msgspec import Struct, field
from msgspec.structs import replace

from ep_protocol import messages
from ep_protocol.intents import Act, Undo
from ep_protocol.limits import INTENT_LIFE_MS, PREVIEW_SECONDS, WORK_SECONDS
from ep_protocol.outcomes import Patch, Snapshots
from ep_rules.action import Actor, Table
from ep_rules.dice import Source
from ep_rules.phrases import Refusal

from .budget import Budget
from .case import Case, open_case, revise
from .cast import Cast, SnapshotsWanted, by_actor, require
from .journal import Entry, Issued, Journal, Timeline
from .ledger import Move, owed
from .patches import check_costs, figures_patch, plan

log = structlog.get_logger()


class Referee(Struct, frozen=True):
    world: str
    journal: Journal
    source: Source
    budget: Budget = field(default_factory=Budget)

    def answer(self, request: messages.Request) -> messages.Reply:
        try:
            match request:
                case messages.Submit():
                    return self._submit(request)
                case messages.Preview():
                    with self.budget.of(PREVIEW_SECONDS):
                        return _preview(request)
                case messages.Ask():
                    with self.budget.of(WORK_SECONDS):
                        return _ask(request)
                case messages.Derive():
                    patches = (figures_patch(actor, request.table) for actor in request.actors)
                    with self.budget.of(WORK_SECONDS):
                        return messages.Figures(request.seq, tuple(patches))
                case messages.Read():
                    with self.budget.of(WORK_SECONDS):
                        return _read(request)
                case messages.Export():
                    with self.budget.of(WORK_SECONDS):
                        return self._export(request)
                case messages.Resume():
                    return self._resume(request)
                case messages.Replan():
                    return self._replan(request)
                case messages.Acknowledge():
                    return self._acknowledge(request)
                case messages.CheckLease():
                    return messages.Done(request.seq)
        except SnapshotsWanted as wanted:
            return messages.Wanted(request.seq, wanted.uuids)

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

        outcome_id = secrets.token_hex(8)
        with self.budget.of(WORK_SECONDS):
            case = self._case(request, timeline, outcome_id)
            is_new = isinstance(request.intent, Act)
            moves, waiting = owed(case, [] if is_new else timeline.moves_by(case.card))
            fresh = by_actor(request.snapshots)
            require(fresh, (move.uuid for move in moves))
            patches, made, gone = _plan(moves, fresh, request.table, timeline)
        if gone and not patches and isinstance(request.intent, Undo):
            raise Refusal("nobody_to_undo")

        outcome = Issued(outcome_id, request.head, patches, gone, waiting)
        entry = Entry(request.sender, request.intent, request.table, case, tuple(moves), outcome)
        self.journal.record(self.world, request.id, entry, made)
        log.info(
            "resolved",
            world=self.world,
            intent=request.intent.__struct_config__.tag,
            action=case.action.__struct_config__.tag,
            card=case.card,
            revision=case.revision,
        )
        return messages.Resolved(request.seq, entry.to_outcome())

    def _case(self, request: messages.Submit, timeline: Timeline, new_id: str) -> Case:
        intent, sender, snapshots = request.intent, request.sender, request.snapshots
        if isinstance(intent, Act):
            if intent.follows and timeline.is_followed(intent.follows):
                raise Refusal("already_followed")
            cast = Cast.of(intent, sender, snapshots, request.bystanders)
            if intent.follows and not sender.gm:
                _check_follows(timeline.latest_of(intent.follows), cast)
            return open_case(new_id, intent, sender, request.table, cast, self.source)
        if (latest := timeline.latest_of(intent.card)) is None:
            raise Refusal("unknown_card")
        return revise(latest.case, intent, sender, snapshots, self.source)

    def _export(self, request: messages.Export) -> messages.Exported:
        # Loaded on first use, like the importers: most evenings need neither.
        from .history.archive import Archive
        from .history.export import export

        return export(Archive(self.journal), self.world, request)

    def _resume(self, request: messages.Resume) -> messages.Reply:
        if unfinished := self.journal.unfinished(self.world, request.head):
            log.info("resumed", world=self.world, outcome=unfinished[1].outcome.id)
            return messages.Resolved(request.seq, unfinished[1].to_outcome())
        return messages.Done(request.seq)

    def _replan(self, request: messages.Replan) -> messages.Resolved:
        if (entry := self.journal.pending(self.world, request.outcome)) is None:
            raise Refusal("unknown_outcome")
        outcome, fresh = entry.outcome, by_actor(request.snapshots)
        moves = [move for move in entry.owed if fresh.get(move.uuid)]
        patches, made, _ = _plan(moves, fresh, entry.table, self.journal.timeline(outcome.parent))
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


def _repeat(request: messages.Submit, entry: Entry, *, finished: bool) -> messages.Resolved:
    if (entry.sender.id, entry.intent) != (request.sender.id, request.intent):
        raise Refusal("id_reused")
    return messages.Resolved(request.seq, entry.to_outcome(), finished)


def _check_follows(offering: Entry | None, cast: Cast) -> None:
    """Taking an offer ends it, so a player may take only their own."""
    if offering is not None:
        offered = {part.who.uuid for part in offering.case.report.parts if part.follow_ups}
        if offered.isdisjoint(actor.who.uuid for actor in cast.actors):
            raise Refusal("not_offered")


def _read(request: messages.Read) -> messages.Found:
    from .importers import formats
    from .importers.build import Builder

    drafts = formats.read(formats.unpack(request.file))
    actors = (Builder(draft, request.table).build() for draft in drafts)
    return messages.Found(request.seq, tuple(actors))


def _ask(request: messages.Ask) -> messages.Told:
    require(request.snapshots, request.query.uuids())
    actors = {
        uuid: Actor(seen.who, seen.sheet.under(request.table))
        for uuid, seen in request.snapshots.items()
        if seen
    }
    return messages.Told(request.seq, request.query.answer(request.table, actors))


def _preview(request: messages.Preview) -> messages.Foreseen:
    table = replace(request.table, odds="full") if request.sender.gm else request.table
    cast = Cast.of(request.act, request.sender, request.snapshots, request.bystanders)
    scene = (cast if request.sender.gm else cast.as_players_see_it()).scene(table, {})
    return messages.Foreseen(request.seq, request.act.action.forecast(scene))


def _shares(moves: Sequence[Move]) -> dict[str, list[Move]]:
    shares: dict[str, list[Move]] = {}
    for move in moves:
        shares.setdefault(move.uuid, []).append(move)
    return shares


def _plan(
    moves: Sequence[Move], fresh: Snapshots, table: Table, timeline: Timeline
) -> tuple[tuple[Patch, ...], list[Move], tuple[str, ...]]:
    """The patches, the moves as they were made, and the actors that are gone."""
    patches, made, gone = [], [], []
    for uuid, share in _shares(moves).items():
        if snapshot := fresh[uuid]:
            check_costs(snapshot, share)
            patch, bounded = plan(snapshot, share, table, partial(timeline.moves_on, uuid))
            patches.append(patch)
            made += bounded
        else:
            gone.append(uuid)
    return tuple(patches), made, tuple(gone)
