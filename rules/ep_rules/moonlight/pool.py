"""Works out a pool's size from a skill, traits, helpers and conditions, and the Karma involved."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ep_rules.moonlight_settings import MOST_POOL, MoonlightSettings
from ep_rules.phrases import Refusal, say
from ep_rules.report import Term, total


class Activation(Struct, frozen=True):
    """A trait that is used in one test.

    A helpful trait that is `reused` in a scene costs Karma. A hindering one earns Karma if the GM
    has `approved` it.
    """

    name: str
    level: int
    reused: bool = False
    approved: bool = True


class Pool(Struct, frozen=True):
    """The terms that add up to a number of dice, and the Karma paid and earned for them."""

    terms: tuple[Term, ...]
    karma_paid: int
    karma_earned: int

    @property
    def size(self) -> int:
        return total(self.terms)


def _stacked(penalties: Sequence[Term], rules: MoonlightSettings) -> list[Term]:
    """Drop all but the worst penalty, if the world's conditions do not add up (ML-COND-6)."""
    counted = [n for n, term in enumerate(penalties) if not term.dropped]
    if rules.condition_stacking == "worst":
        counted = sorted(counted, key=lambda n: penalties[n].value)[:1]
    return [replace(term, dropped=n not in counted) for n, term in enumerate(penalties)]


def build_pool(
    rules: MoonlightSettings,
    skill: Term,
    *,
    helpful: Sequence[Activation] = (),
    hindering: Sequence[Activation] = (),
    helpers: int = 0,
    extras: Sequence[Term] = (),
    penalties: Sequence[Term] = (),
    karma: int = 0,
) -> Pool:
    """Add up a pool (ML-POOL-1, ML-POOL-2). `extras` are bonus dice and the GM's modifier."""
    if len(helpful) > rules.max_helpful_traits:
        raise Refusal("ml.too_many_traits", count=rules.max_helpful_traits)
    # ML-TRAIT-1: reusing a trait is paid from the Karma held before the test.
    if (paid := sum(trait.reused for trait in helpful)) > karma:
        raise Refusal("ml.not_enough_karma", cost=paid, held=karma)
    terms = [skill, *(Term(say("ml.term.helps", name=t.name), t.level) for t in helpful)]
    if helpers and rules.cooperation == "helper_die":
        terms.append(Term(say("ml.term.helpers", count=helpers), helpers))
    terms += [*(term for term in extras if term.value), *_stacked(penalties, rules)]
    if (base := total(tuple(terms))) < 0:
        terms.append(Term(say("ml.term.floor"), -base))
    left, earned = max(0, base), 0
    # ML-TRAIT-2, ML-KARMA-1: Karma is earned only for dice that are really removed.
    for trait in sorted(hindering, key=lambda trait: not trait.approved):
        removed = min(left, trait.level)
        terms.append(Term(say("ml.term.hinders", name=trait.name), -removed))
        left -= removed
        earned += removed if trait.approved else 0
    if left > MOST_POOL:
        raise Refusal("ml.pool_too_large", size=left, limit=MOST_POOL)
    return Pool(tuple(terms), paid, earned)
