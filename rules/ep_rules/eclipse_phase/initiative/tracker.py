"""The combat tracker's query: apply a step forward or back, and say who acts now.

A step may first need automatic actions, such as initiative rolls or ticks. It then stops and lists
them in `Progress.chores`. The Foundry module stores that progress, sends those actions, and when
they are done asks again with the move `sync`.
"""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from ep_rules.action import Actor
from ep_rules.bounds import MOST_ACTORS, Key, Record, Uuid
from ep_rules.query import Query
from ep_rules.world_settings import WorldSettings

from ..core.stats import HIGHEST_SPEED
from ..core.statuses import needs_tick
from ..model.character import MOST_CONDITIONS, character_of
from . import turns
from .ambush import EndSurprise
from .combatants import Combatant, TrackedCombatant, track_combatant
from .roll_initiative import RollInitiative
from .rows import TrackerRow, tracker_rows
from .tick import Tick
from .turns import FREE_PHASE, Fighter, Moment

STEPS_BACK = 40

Move = Literal["sync", "next", "next_turn", "back", "back_turn", "delay", "interrupt"]

# The moves open to a player, who must own either the combatant that is `acting`, or the one named
# in `by`. The others are the GM's. The module checks this, since Foundry knows who owns what.
PLAYER_MOVES: dict[Move, Literal["acting", "by"]] = {
    "next": "acting",
    "delay": "acting",
    "interrupt": "by",
}

# The refusals of an automatic action which mean that there is nothing left for it to do.
ALREADY_DONE = ("nothing_to_tick", "already_rolled")


class AutomaticAction(Record, frozen=True):
    """An action that the tracker asks the module to send, such as a tick.

    Its id is made from the combat, the turn and the actors, so it happens only once even if the GM
    steps back and forth. A `secret` one concerns hidden NPCs.
    """

    id: Key
    action: RollInitiative | EndSurprise | Tick
    actors: Annotated[tuple[Uuid, ...], Meta(max_length=MOST_ACTORS)]
    secret: bool = False


class ActionStart(Record, frozen=True):
    """What changed when a combatant's action came up, to restore if Moxie then overtakes it.

    `ended` has the conditions that ran out, and `delayed` is true if a delayed action lapsed.
    `by_moxie` is true if the combatant was first only because they spent Moxie themselves.
    """

    key: Key
    ended: Annotated[tuple[Key, ...], Meta(max_length=MOST_CONDITIONS)] = ()
    delayed: bool = False
    by_moxie: bool = False


class Progress(Record, frozen=True):
    """The state of a fight, which is stored on Foundry's combat.

    `past` has the moments to step back to. `chores` are the automatic actions still to send, and
    `asked` the keys of those already scheduled, so that stepping back does not repeat them.
    """

    version: Literal[1] = 1
    now: Moment = Moment()
    past: Annotated[tuple[Moment, ...], Meta(max_length=STEPS_BACK)] = ()
    asked: Annotated[tuple[Key, ...], Meta(max_length=20 * MOST_ACTORS)] = ()
    chores: Annotated[tuple[AutomaticAction, ...], Meta(max_length=2 * MOST_ACTORS)] = ()
    opening: ActionStart | None = None


class TurnOrder(Record, frozen=True, tag="ep.order"):
    """The answer to `Track`: the progress to store, and the tracker's rows."""

    progress: Progress
    rows: Annotated[tuple[TrackerRow, ...], Meta(max_length=MOST_ACTORS)]


class Track(Query, frozen=True, tag="ep.track"):
    """Apply a `move` to a fight. `sync` changes nothing, but brings the order up to date.

    `by` is the combatant who interrupts with a delayed action. `begun` says that whoever is acting
    has already done something, so Moxie can no longer overtake them.
    """

    combat: Key
    combatants: Annotated[tuple[Combatant, ...], Meta(max_length=MOST_ACTORS)]
    progress: Progress = Progress()
    move: Move = "sync"
    by: Key | None = None
    begun: bool = False

    def uuids(self) -> tuple[str, ...]:
        return tuple(each.uuid for each in self.combatants if each.uuid)

    def answer(self, settings: WorldSettings, actors: Mapping[str, Actor]) -> TurnOrder:
        fight = _Fight(self, settings, actors, replace(self.progress, chores=()))
        fight.step()
        return TurnOrder(fight.progress, tracker_rows(self.combat, fight.now, fight.roster))


class _Fight(Struct):
    """The working state while one `Track` query is answered."""

    track: Track
    settings: WorldSettings
    actors: Mapping[str, Actor]
    progress: Progress
    roster: tuple[TrackedCombatant, ...] = ()

    @property
    def now(self) -> Moment:
        return self.progress.now

    @property
    def fighters(self) -> list[Fighter]:
        return [tracked.fighter for tracked in self.roster]

    @property
    def acting(self) -> TrackedCombatant:
        return next(each for each in self.roster if each.fighter.id == self.now.acting)

    @property
    def action_key(self) -> str:
        return f"{self.now.turn}-{self.now.phase}-{self.now.acting}"

    def step(self) -> None:
        """Apply the query's move, then find who acts unless automatic actions must come first."""
        self._go_to(self.now, self.track.combatants)
        move, before = self.track.move, self.now
        if move in ("back", "back_turn"):
            self._rewind(whole_turn=move == "back_turn")
            return
        able = [each.id for each in self.fighters if each.id in before.delaying and not each.fallen]
        if move == "interrupt" and self.track.by is not None and self.track.by in able:
            self._save_for_rewind()
            self._go_to(turns.numbered(turns.interrupt(before, self.track.by), interrupts=True))
        elif move in ("next", "next_turn", "delay"):
            self._save_for_rewind()
            resumes = bool(before.interrupted) and move != "next_turn"
            self._go_to(turns.numbered(before, resumes=resumes))
            if before.turn == 0:
                self._begin()
            elif move == "next_turn":
                self._end_surprise()
                self._end_turn()
            else:
                self._go_to((turns.delay if move == "delay" else turns.end_action)(self.now))
        if self.now.turn > 0 and not self.progress.chores:
            self._find_acting(may_end_turn=move == "next" and self.now.turn == before.turn)

    def _go_to(self, moment: Moment, combatants: Iterable[Combatant] | None = None) -> None:
        """Make this the current moment, and work out everyone's score for its turn."""
        # Only the first call reads Foundry's scores. Later ones use the updated marks, so that a
        # typed score stays with the turn in which it was typed.
        combatants = combatants or (
            replace(each.combatant, initiative=each.marks.shown, marks=each.marks)
            for each in self.roster
        )

        def track(combatant: Combatant) -> TrackedCombatant:
            actor = self.actors.get(combatant.uuid or "")
            character = character_of(actor) if actor else None
            return track_combatant(
                combatant, character, self.settings, self.track.combat, moment.turn
            )

        self.roster = tuple(map(track, combatants))
        present = {each.id for each in self.fighters}
        self.progress = replace(self.progress, now=turns.among(moment, present))

    def _save_for_rewind(self) -> None:
        self.progress = replace(self.progress, past=(*self.progress.past, self.now)[-STEPS_BACK:])

    def _rewind(self, *, whole_turn: bool) -> None:
        present = {each.id for each in self.fighters}
        past = [each for each in self.progress.past if each.turn == 0 or each.acting in present]
        earlier = (n for n, each in enumerate(past) if each.turn >= self.now.turn - 1)
        index = next(earlier, len(past) - 1) if whole_turn else len(past) - 1
        if past:
            self.progress = replace(self.progress, past=tuple(past[:index]))
            self._go_to(past[index])

    def _begin(self) -> None:
        """Start turn 1, with a free phase if nobody noticed the ambushers (EP-INIT-4 and 5)."""
        caught = any(fighter.surprised for fighter in self.fighters)
        noticed = any(
            e.character and "ambushed" in e.character.condition_kinds for e in self.roster
        )
        self._go_to(turns.open_phase(self.now, 1, FREE_PHASE if caught and not noticed else 1))

    def _find_acting(self, *, may_end_turn: bool) -> None:
        """Advance through phases and turns until someone acts or an automatic action is due."""
        if self._roll_initiative():
            return
        if not self.track.begun:
            self._yield_to_moxie()
        if self.progress.chores:
            return
        start = self.now
        while self.now.acting is None:
            if following := turns.next_in_phase(self.now, self.fighters):
                self._open_action(following)
            elif self.now.phase < HIGHEST_SPEED:
                self._end_surprise()
                self._go_to(turns.open_phase(self.now, self.now.turn, self.now.phase + 1))
            elif may_end_turn or start.acted or start.phase > 1:
                self._end_surprise()
                self._end_turn()
                if not self.progress.chores:
                    self._find_acting(may_end_turn=False)
                return
            else:
                # Nobody can act. Wait for the GM to end the turn, or turns would pass for ever.
                self._go_to(start)
                return
            if self.progress.chores:
                return

    def _end_turn(self) -> None:
        for tracked in self.roster:
            if _needs_tick(tracked) and self._ask_once(f"{self.now.turn}-end-{tracked.fighter.id}"):
                self._schedule(f"tick-{self.now.turn}", Tick("turn_end"), [tracked])
        turn = self.now.turn + 1
        recent = tuple(key for key in self.progress.asked if int(key.partition("-")[0]) > turn - 3)
        self.progress = replace(self.progress, asked=recent)
        self._go_to(turns.open_phase(self.now, turn, 1))

    def _open_action(self, moment: Moment) -> None:
        """Start a combatant's action, and schedule the tick for the start of their phase."""
        delayed = moment.acting in self.now.delaying
        self._go_to(moment)
        acting, ended = self.acting, tuple[str, ...]()
        if self._ask_once(self.action_key) and acting.character and _needs_tick(acting):
            active = acting.character.active_conditions
            ended = tuple(key for key, entry in active.items() if entry.moment == "phase_start")
            self._schedule(f"tick-{self._phase_label()}", Tick("phase_start"), [acting])
        opening = ActionStart(self.action_key, ended, delayed, acting.fighter.goes_first(moment))
        self.progress = replace(self.progress, opening=opening)

    def _yield_to_moxie(self) -> None:
        """If someone has spent Moxie to go first, undo the start of this action (EP-MOX-6)."""
        opening, key = self.progress.opening, self.action_key
        if opening is None or opening.key != key:
            opening = ActionStart(key)
        if not turns.is_overtaken(self.now, self.fighters, by_moxie=opening.by_moxie):
            return
        if opening.ended:
            name, back = self._phase_label(), Tick("phase_start", restores=opening.ended)
            self._schedule(f"back-{name}", back, [self.acting])
            asked = (each for each in self.progress.asked if each != key)
            self.progress = replace(
                self.progress, asked=(*asked, f"{name}-overtaken-{self.now.acting}")
            )
        delaying = (
            (*self.now.delaying, self.acting.fighter.id) if opening.delayed else self.now.delaying
        )
        self._go_to(replace(self.now, acting=None, tied=(), delaying=delaying))

    def _phase_label(self) -> str:
        """Return a name for this phase, for use in the ids of automatic actions.

        It changes each time the acting combatant is overtaken, so that their tick can happen again.
        """
        when, mark = f"{self.now.turn}-{self.now.phase}", f"-overtaken-{self.now.acting}"
        times = sum(k.startswith(f"{when}-") and k.endswith(mark) for k in self.progress.asked)
        return f"{when}-{times}" if times else when

    def _roll_initiative(self) -> bool:
        """Schedule the rolls of those who have none for this turn. Returns whether any are due."""
        turn = self.now.turn
        due = [e for e in self.roster if e.needs_roll and self._ask_once(f"{turn}-{e.fighter.id}")]
        self._schedule(f"roll-{turn}", RollInitiative(self.track.combat, turn), due)
        return bool(due)

    def _end_surprise(self) -> None:
        caught = [
            tracked
            for tracked in self.roster
            if tracked.character and {"surprised", "ambushed"} & tracked.character.condition_kinds
        ]
        if caught and self._ask_once(f"{self.now.turn}-{self.now.phase}"):
            self._schedule(f"alert-{self.now.turn}-{self.now.phase}", EndSurprise(), caught)

    def _ask_once(self, key: str) -> bool:
        """Record a key in `Progress.asked`. Returns False if it was already there."""
        if key in self.progress.asked:
            return False
        self.progress = replace(self.progress, asked=(*self.progress.asked, key))
        return True

    def _is_secret(self, tracked: TrackedCombatant) -> bool:
        """Whether it is a hidden NPC. A hidden character is no secret from its own player."""
        return tracked.combatant.hidden and self.actors[tracked.combatant.uuid or ""].who.npc

    def _schedule(
        self, name: str, action: RollInitiative | EndSurprise | Tick, roster: list[TrackedCombatant]
    ) -> None:
        """Add an automatic action for these combatants, and a separate one for secret ones."""
        for secret in (False, True):
            uuids = [e.combatant.uuid or "" for e in roster if self._is_secret(e) == secret]
            actors = sorted({self.actors[uuid].who.uuid for uuid in uuids})
            digest = hashlib.sha256(" ".join([self.track.combat, *actors]).encode()).hexdigest()
            automatic = AutomaticAction(f"{name}-{digest[:24]}", action, tuple(uuids), secret)
            if uuids:
                self.progress = replace(self.progress, chores=(*self.progress.chores, automatic))


def _needs_tick(tracked: TrackedCombatant) -> bool:
    return tracked.character is not None and needs_tick(tracked.character)
