"""The action pool: skill, traits, helpers and conditions, and the Karma that it moves."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ep_rules.moonlight_settings import MOST_POOL, MoonlightSettings
from ep_rules.phrases import Refusal, say
from ep_rules.report import Term, total


class Activation(Struct, frozen=True):
    """A trait in one test. `reused` matters to a help, and `approved` to a hindrance."""

    name: str
    level: int
    reused: bool = False
    approved: bool = True


class Pool(Struct, frozen=True):
    terms: tuple[Term, ...]
    karma_paid: int
    karma_earned: int

    @property
    def size(self) -> int:
        return total(self.terms)


def _stacked(penalties: Sequence[Term], rules: MoonlightSettings) -> list[Term]:
    """ML-COND-6."""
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
    """ML-POOL-1, ML-POOL-2. `extras` are the bonus dice and the GM's modifier."""
    if len(helpful) > rules.max_helpful_traits:
        raise Refusal("ml.too_many_traits", count=rules.max_helpful_traits)
    # ML-TRAIT-1: what this test earns cannot pay for it.
    if (paid := sum(trait.reused for trait in helpful)) > karma:
        raise Refusal("ml.not_enough_karma", cost=paid, held=karma)
    terms = [skill, *(Term(say("ml.term.helps", name=t.name), t.level) for t in helpful)]
    if helpers and rules.cooperation == "helper_die":
        terms.append(Term(say("ml.term.helpers", count=helpers), helpers))
    terms += [*(term for term in extras if term.value), *_stacked(penalties, rules)]
    if (base := total(tuple(terms))) < 0:
        terms.append(Term(say("ml.term.floor"), -base))
    left, earned = max(0, base), 0
    # ML-TRAIT-2, ML-KARMA-1: only a die that was there to lose earns Karma.
    for trait in sorted(hindering, key=lambda trait: not trait.approved):
        removed = min(left, trait.level)
        terms.append(Term(say("ml.term.hinders", name=trait.name), -removed))
        left -= removed
        earned += removed if trait.approved else 0
    if left > MOST_POOL:
        raise Refusal("ml.pool_too_large", size=left, limit=MOST_POOL)
    return Pool(tuple(terms), paid, earned)
