"""Action Turns and Phases (EP-TURN): who acts now, and who next.

A `Moment` records who has acted, and not a position in the order. So a wound can reorder those yet
to act, and combatants can come and go, without anybody gaining or losing an action.
"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ep_rules.bounds import MOST_ACTORS, Key, Record

from ..model.character import Phase, Turn

FREE_PHASE = 0

Ids = Annotated[tuple[Key, ...], Meta(max_length=MOST_ACTORS)]


class Moment(Record, frozen=True):
    """A point in a fight. Turn 0 is before it begins; phase 0 is an ambush's free phase."""

    turn: Turn = 0
    phase: Phase = 1
    acting: Key | None = None
    acted: Ids = ()
    # Those tied with the acting combatant. They act even if that action takes them out (EP-INIT-1).
    tied: Ids = ()
    delaying: Ids = ()
    interrupted: Ids = ()
    # Actions are numbered, so that a card's buttons can expire when its action ends. `moves` is the
    # last number given. `under_way` has those of the interrupted actions, then the current one.
    moves: Turn = 0
    under_way: Annotated[tuple[Turn, ...], Meta(min_length=1, max_length=MOST_ACTORS + 1)] = (0,)


class Fighter(Struct, frozen=True):
    """What the order of play needs to know about a combatant.

    `score` is None until they roll. `first_in` is the turn and phase in which they spent Moxie to
    go first. A `fallen` fighter cannot act.
    """

    id: str
    score: float | None = None
    speed: int = 1
    critical: bool = False
    first_in: tuple[int, int] | None = None
    fallen: bool = False
    surprised: bool = False

    def precedence(self, moment: Moment) -> tuple[bool, bool, bool, float]:
        """Return a sort key: criticals first, then Moxie, then the rest, by score (EP-INIT-3)."""
        moxie = not self.critical and self.goes_first(moment)
        return (not self.critical, not moxie, self.score is None, -(self.score or 0))

    def goes_first(self, moment: Moment) -> bool:
        return self.first_in == (moment.turn, moment.phase)

    def acts_in(self, phase: int) -> bool:
        """Whether they have the Speed for this phase, and are able to act (EP-TURN-1)."""
        return self.speed >= phase and not self.fallen and not self.surprised


def yet_to_act(moment: Moment, fighters: Sequence[Fighter]) -> list[Fighter]:
    """Return those who have still to act in this phase, in order, without whoever is acting."""
    spoken_for = {moment.acting, *moment.acted, *moment.interrupted}
    waiting = (
        fighter
        for fighter in fighters
        if fighter.id not in spoken_for
        and (fighter.id in moment.tied or fighter.acts_in(moment.phase))
    )
    return sorted(waiting, key=lambda each: (each.id not in moment.tied, each.precedence(moment)))


def end_action(moment: Moment) -> Moment:
    if moment.acting is None:
        return moment
    return replace(moment, acting=None, acted=_with(moment.acted, moment.acting))


def delay(moment: Moment) -> Moment:
    """End the current action, and let its owner take it later (EP-TURN-3)."""
    if moment.acting is None:
        return moment
    return replace(end_action(moment), delaying=_with(moment.delaying, moment.acting))


def interrupt(moment: Moment, fighter: str) -> Moment:
    """Pause the current action so that `fighter` can take their delayed one (EP-TURN-3).

    Afterwards they count as having acted, so they lose their own action in this phase.
    """
    paused = _with(moment.interrupted, moment.acting) if moment.acting else moment.interrupted
    delaying = _without(moment.delaying, fighter)
    return replace(moment, acting=fighter, interrupted=paused, delaying=delaying)


def next_in_phase(moment: Moment, fighters: Sequence[Fighter]) -> Moment | None:
    """Give the action to whoever is due, or return None if the phase is over."""
    for index, paused in reversed(list(enumerate(moment.interrupted))):
        if any(fighter.id == paused and not fighter.fallen for fighter in fighters):
            return replace(moment, acting=paused, interrupted=moment.interrupted[:index])
    if not (waiting := yet_to_act(moment, fighters)):
        return None
    first, *others = waiting
    if first.id in moment.tied:
        tied = _without(moment.tied, first.id)
    else:
        level = first.precedence(moment) if first.score is not None else None
        tied = tuple(other.id for other in others if other.precedence(moment) == level)
    # A delayed action lapses when the character's next one comes up.
    delaying = _without(moment.delaying, first.id)
    # Mark the surprised as having acted, so that they gain no action if the GM steps back after the
    # surprise has ended.
    caught = (each.id for each in fighters if each.surprised and each.id not in moment.acted)
    acted = (*moment.acted, *caught)
    return replace(
        moment, acting=first.id, acted=acted, tied=tied, delaying=delaying, interrupted=()
    )


def is_overtaken(moment: Moment, fighters: Sequence[Fighter], *, by_moxie: bool) -> bool:
    """Whether someone must now act before the acting combatant, because of Moxie (EP-MOX-6).

    That is possible only during the first action of a phase. A combatant who was first `by_moxie`
    is also overtaken if that point is undone.
    """
    by_id = {fighter.id: fighter for fighter in fighters}
    begun = moment.interrupted or any(not by_id[each].surprised for each in moment.acted)
    if begun or moment.acting is None:
        return False
    acting = by_id[moment.acting]
    # Compare scores only if their Moxie was undone. Otherwise compare just criticals and Moxie, so
    # that a wound or a typed score never takes an action away once it has come up.
    compared = slice(None if by_moxie and not acting.goes_first(moment) else 2)
    own = acting.precedence(moment)[compared]
    return any(each.precedence(moment)[compared] < own for each in yet_to_act(moment, fighters))


def numbered(moment: Moment, *, interrupts: bool = False, resumes: bool = False) -> Moment:
    """Give the next action a new number, unless it `resumes` an interrupted one."""
    moves, under_way = moment.moves + 1, moment.under_way
    if resumes and len(under_way) > 1:
        return replace(moment, moves=moves, under_way=under_way[:-1])
    paused = under_way[-MOST_ACTORS:] if interrupts else ()
    return replace(moment, moves=moves, under_way=(*paused, moves))


def next_phase(moment: Moment, fighter: Fighter, fighters: Sequence[Fighter]) -> tuple[int, int]:
    """Return the turn and phase of a fighter's next action."""
    if moment.turn == 0:
        return (1, 1)
    if fighter in yet_to_act(moment, fighters):
        return (moment.turn, moment.phase)
    later = moment.phase < fighter.speed
    return (moment.turn, moment.phase + 1) if later else (moment.turn + 1, 1)


def open_phase(moment: Moment, turn: int, phase: int) -> Moment:
    """Return the start of a phase, in which nobody has acted yet."""
    return replace(moment, turn=turn, phase=phase, acting=None, acted=(), tied=(), interrupted=())


def among(moment: Moment, present: set[str]) -> Moment:
    """Return the moment without the combatants who are no longer `present`."""

    def kept(ids: Ids) -> Ids:
        return tuple(each for each in ids if each in present)

    return replace(
        moment,
        acting=moment.acting if moment.acting in present else None,
        acted=kept(moment.acted),
        tied=kept(moment.tied),
        delaying=kept(moment.delaying),
        interrupted=kept(moment.interrupted),
    )


def _with(ids: Ids, one: str) -> Ids:
    return ids if one in ids else (*ids, one)


def _without(ids: Ids, one: str) -> Ids:
    return tuple(each for each in ids if each != one)
