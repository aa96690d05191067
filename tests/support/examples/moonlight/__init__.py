"""The ops of Projet Moonlight's examples. Each is a record of its input, with a method `play`."""

from .conditions import Condition, ConditionEvents
from .conflicts import Challenge, Exchange, Opposed, Reserve
from .pools import Concealment, OneTest, Pool, Psi
from .reputation import Price, Reputation

OPS = {
    "test": OneTest,
    "pool": Pool,
    "opposed": Opposed,
    "condition": Condition,
    "condition_events": ConditionEvents,
    "challenge": Challenge,
    "reserve": Reserve,
    "exchange": Exchange,
    "price": Price,
    "reputation": Reputation,
    "concealment": Concealment,
    "psi": Psi,
}
