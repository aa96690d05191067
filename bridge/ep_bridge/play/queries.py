"""The requests that roll nothing and record nothing."""

from msgspec.structs import replace

from ep_bridge.cards.participants import Participants, require
from ep_bridge.journal.journal import Journal
from ep_bridge.undo.changes import Value
from ep_bridge.undo.fields import with_values
from ep_bridge.undo.patches import figures_patch
from ep_protocol import messages
from ep_protocol.outcomes import Patch, Snapshot, Write
from ep_rules.action import Actor
from ep_rules.visibility import for_sender
from ep_rules.world_settings import WorldSettings

Question = messages.Preview | messages.Ask | messages.Derive | messages.Read | messages.Export


def answer(request: Question, world: str, journal: Journal) -> messages.Reply:
    match request:
        case messages.Preview():
            return _preview(request)
        case messages.Ask():
            return _ask(request)
        case messages.Derive():
            patches = (_after_hand_edit(actor, request.table) for actor in request.actors)
            return messages.Figures(request.seq, tuple(patches))
        case messages.Read():
            return _read(request)
        case messages.Export():
            return _export(request, world, journal)


def _after_hand_edit(snapshot: Snapshot, table: WorldSettings) -> Patch:
    """The figures, and the end of what the edit has interrupted, which undo counts as typed."""
    ends = [Write((*entry, "ended"), True) for entry in snapshot.sheet.interrupted()]
    if not ends:
        return figures_patch(snapshot, table)
    ended = {Value(snapshot.who.uuid, end.path): {"ended": True} for end in ends}
    patch = figures_patch(replace(snapshot, sheet=with_values(snapshot.sheet, ended)), table)
    return replace(patch, set=(*ends, *patch.set))


def _preview(request: messages.Preview) -> messages.Foreseen:
    cast = Participants.of(request.act, request.sender, request.snapshots, request.bystanders)
    action = request.act.action
    if request.sender.gm:
        context = cast.context(replace(request.table, odds="full"), {})
        return messages.Foreseen(request.seq, action.forecast(context))
    report = action.forecast(cast.as_players_see_it().context(request.table, {}))
    owned = [each.who.uuid for each in cast.everyone if each.owned]
    return messages.Foreseen(request.seq, for_sender(report, cast.acting, owned))


def _ask(request: messages.Ask) -> messages.Told:
    require(request.snapshots, request.query.uuids())
    actors = {
        uuid: Actor(seen.who, seen.sheet.under(request.table))
        for uuid, seen in request.snapshots.items()
        if seen
    }
    return messages.Told(request.seq, request.query.answer(request.table, actors))


def _read(request: messages.Read) -> messages.Found:
    # Loaded on first use, like the history: most evenings need neither.
    from ep_bridge.importers.build import Builder
    from ep_bridge.importers.formats import detect

    drafts = detect.read(detect.unpack(request.file))
    actors = (Builder(draft, request.table).build() for draft in drafts)
    return messages.Found(request.seq, tuple(actors))


def _export(request: messages.Export, world: str, journal: Journal) -> messages.Exported:
    from ep_bridge.history.archive import Archive
    from ep_bridge.history.export import export

    return export(Archive(journal), world, request)
