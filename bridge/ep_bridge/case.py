"""An action's case: all that is needed to run it again, and to know what its card should say."""

from collections.abc import Iterable

from msgspec.structs import replace

from ep_protocol.intents import Act, Amend, Answer, Confirm, Mode, Undo
from ep_protocol.messages import Sender
from ep_protocol.outcomes import Card, Snapshot, Snapshots
from ep_rules.action import Actor, Scene, Table
from ep_rules.bounds import Record
from ep_rules.dice import Dice, Die, Source
from ep_rules.effects import Effect
from ep_rules.phrases import Refusal
from ep_rules.report import Report
from ep_rules.systems import AnyAction


class SnapshotsWanted(Exception):
    """The request can go no further until the relay has looked at these documents."""

    def __init__(self, uuids: list[str]) -> None:
        super().__init__(uuids)
        self.uuids = tuple(uuids)


def require(snapshots: Snapshots, uuids: Iterable[str]) -> None:
    if missing := [uuid for uuid in dict.fromkeys(uuids) if uuid not in snapshots]:
        raise SnapshotsWanted(missing)


class Cast(Record, frozen=True):
    """Everyone in an action, as they were when it began."""

    actors: tuple[Snapshot, ...]
    targets: tuple[Snapshot, ...]
    helpers: tuple[Snapshot, ...]

    @classmethod
    def of(cls, act: Act, sender: Sender, snapshots: Snapshots) -> "Cast":
        require(snapshots, (*act.actors, *act.targets, *act.helpers))
        cast: set[str] = set()

        def find(uuids: tuple[str, ...]) -> tuple[Snapshot, ...]:
            found = []
            for uuid in uuids:
                if (snapshot := snapshots[uuid]) is None:
                    raise Refusal("gone")
                # Two linked tokens are one actor, and nobody opposes or helps themselves.
                if snapshot.who.uuid not in cast:
                    cast.add(snapshot.who.uuid)
                    found.append(snapshot)
            return tuple(found)

        actors = find(act.actors)
        if not (sender.gm or all(actor.owned for actor in actors)):
            raise Refusal("not_owner")
        return cls(actors, find(act.targets), find(act.helpers))

    def scene(self, table: Table, answers: dict[str, str]) -> Scene:
        def actors(snapshots: tuple[Snapshot, ...]) -> tuple[Actor, ...]:
            return tuple(Actor(snapshot.who, snapshot.sheet) for snapshot in snapshots)

        return Scene(
            table, actors(self.actors), actors(self.targets), actors(self.helpers), answers
        )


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
        )


def open_case(
    card: str, act: Act, sender: Sender, table: Table, snapshots: Snapshots, source: Source
) -> Case:
    if act.mode == "secret" and not sender.gm:
        raise Refusal("gm_only")
    cast, dice = Cast.of(act, sender, snapshots), Dice(source)
    resolution = act.action.resolve(cast.scene(table, {}), dice)
    # A moving bar would give a blind result away.
    held = act.hold or act.mode == "blind"
    report, effects = resolution.report, resolution.effects
    return Case(
        card, sender.id, act.mode, table, cast, act.action, dice.rolled, report, effects, held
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
    if intent.revision != case.revision:
        raise Refusal("stale_card")
    case = replace(case, revision=case.revision + 1)
    if isinstance(intent, Confirm):
        return replace(case, held=False)
    if case.undone:
        raise Refusal("already_undone")
    if isinstance(intent, Undo):
        return _undo(case, intent.part)
    if isinstance(intent, Answer):
        _check_answer(case, intent, sender, snapshots)
        case = replace(case, answers={**case.answers, intent.slot: intent.choice})
    elif type(intent.action) is not type(case.action):
        raise Refusal("other_action")
    else:
        case = replace(case, action=intent.action, amended=True)
    dice = Dice(source, case.dice)
    resolution = case.action.resolve(case.cast.scene(case.table, case.answers), dice)
    return replace(
        case,
        dice=dice.rolled,
        report=resolution.report,
        effects=resolution.effects,
        answers={s: c for s, c in case.answers.items() if s in resolution.answered},
        held=case.held or case.mode == "blind",
    )


def _undo(case: Case, part: str | None) -> Case:
    if part is None:
        return replace(case, undone=True)
    parts = {each.key for each in case.report.parts}
    if part not in parts or part in case.undone_parts:
        raise Refusal("already_undone")
    undone_parts = (*case.undone_parts, part)
    return replace(case, undone_parts=undone_parts, undone=parts <= set(undone_parts))


def _check_answer(case: Case, answer: Answer, sender: Sender, snapshots: Snapshots) -> None:
    for part in case.report.parts:
        offered = any((o.slot, o.choice) == (answer.slot, answer.choice) for o in part.offers)
        if offered and not case.withdrawn(part.key):
            require(snapshots, [part.who.uuid])
            if (actor := snapshots[part.who.uuid]) is None:
                raise Refusal("gone")
            if not (sender.gm or actor.owned):
                raise Refusal("not_owner")
            return
    raise Refusal("not_offered")
