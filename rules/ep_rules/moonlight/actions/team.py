"""A leader and their helpers, who make one test together (ML-COOP-1, ML-COOP-2)."""

from collections.abc import Sequence

from msgspec import Struct

from ep_rules.action import ActionContext, Actor
from ep_rules.dice import Dice
from ep_rules.effects import Effect
from ep_rules.moonlight_settings import MOST_POOL
from ep_rules.odds import percent
from ep_rules.phrases import Phrase, Refusal, say
from ep_rules.report import Chart, Fact, Part, Series, Term, Tone
from ep_rules.text import folded
from ep_rules.visibility import is_seen, shows_figures

from ..checks import RUNGS, pass_chance, rung_name
from ..names import skill_name
from ..sheets import Network
from ..special_actions import require_psi
from .actor_pool import ActorPool, build_actor_pool, require_able, skill_term
from .choices import HelperChoices, LeaderChoices
from .roles import character, sole_actor, vehicle_used

# A card names this many helpers; the pool's working counts them all.
_NAMED_HELPERS = 12


def require_psychic(actor: Actor) -> None:
    sheet = character(actor)
    require_psi(actor.who, is_async=sheet.is_async, biological_brain=sheet.biological_brain)


class Team(Struct, frozen=True):
    """The pools of one test. `pools` has only the leader's, unless helpers roll their own."""

    pools: tuple[ActorPool, ...]
    helped_by: tuple[Fact, ...]

    @property
    def leader(self) -> ActorPool:
        return self.pools[0]

    @property
    def size(self) -> int:
        return sum(actor_pool.pool.size for actor_pool in self.pools)

    @property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(effect for actor_pool in self.pools for effect in actor_pool.effects)

    @property
    def assumes(self) -> set[str]:
        return {rule for actor_pool in self.pools for rule in actor_pool.assumes}

    def require_psi(self) -> None:
        """Refuse unless everyone who rolls can use psi."""
        for actor_pool in self.pools:
            require_psychic(actor_pool.actor)

    def successes_each(self, dice: Dice) -> list[int]:
        return [actor_pool.successes(dice) for actor_pool in self.pools]

    def parts(
        self, dice: Dice | None, verdict: Phrase, tone: Tone = "plain", facts: Sequence[Fact] = ()
    ) -> tuple[Part, ...]:
        own = self.leader.part(dice, verdict, tone, (*facts, *self.helped_by))
        return (
            own,
            *(actor_pool.part(dice, say("ml.cooperates")) for actor_pool in self.pools[1:]),
        )

    def chart(self) -> Chart:
        """Return the team's chance at each difficulty, for the preview."""
        rungs = range(len(RUNGS))
        chances = (percent(pass_chance(self.size, rung, self.leader.rules)) for rung in rungs)
        row = Series(say("ml.dice", count=self.size), tuple(chances))
        return Chart(say("ml.chances"), tuple(map(rung_name, rungs)), (row,))


def build_team(
    context: ActionContext,
    choices: LeaderChoices,
    skill: str | Network,
    extras: Sequence[Term] = (),
) -> Team:
    """Build the leader's pool, and the helpers' if they roll. Helpers share the vehicle.

    `skill` is the name of a skill, or a reputation.
    """
    rules = context.settings.moonlight
    leader = sole_actor(context)
    vehicle = vehicle_used(context, choices)
    base = (
        Term(skill_name(skill.name), skill.score)
        if isinstance(skill, Network)
        else skill_term(leader, skill)
    )
    assists = [
        (helper, choices.assists.get(helper.who.uuid, HelperChoices()))
        for helper in context.helpers
    ]
    count = sum(not assist.declined for _, assist in assists)
    pools = [
        build_actor_pool(
            "actor0", leader, base, choices, rules, helpers=count, extras=extras, vehicle=vehicle
        )
    ]
    for number, (helper, assist) in enumerate(assists):
        if assist.declined:
            continue
        require_able(helper, rules)
        if rules.cooperation == "sum_successes":
            own = _helper_score(helper, assist.skill or skill)
            pools.append(
                build_actor_pool(f"helper{number}", helper, own, assist, rules, vehicle=vehicle)
            )
    # Leave a hidden helper off a player's row: even "with someone" would give them away.
    facts = [
        Fact(
            say("ml.not_helped_by" if assist.declined else "ml.helped_by", who=helper.who),
            private=not is_seen(helper.who),
        )
        for helper, assist in assists
        if is_seen(helper.who) or not shows_figures(leader.who)
    ]
    team = Team(tuple(pools), tuple(facts[:_NAMED_HELPERS]))
    if team.size > MOST_POOL:
        raise Refusal("ml.pool_too_large", size=team.size, limit=MOST_POOL)
    return team


def _helper_score(helper: Actor, skill: str | Network) -> Term:
    """Return a helper's own score in the skill or the reputation that the leader uses."""
    if isinstance(skill, str):
        return skill_term(helper, skill)
    networks = character(helper).reputations.values()
    scores = (each.score for each in networks if folded(each.name) == folded(skill.name))
    return Term(skill_name(skill.name), max(scores, default=0))
