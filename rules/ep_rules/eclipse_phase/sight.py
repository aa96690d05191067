"""Which actions a player may aim only at a token that they can see.

Only the player's own Foundry knows what walls and darkness hide from them, so the module applies
these patterns before it sends the action.
"""

from ep_rules.patterns import like

from .combat.attack.action import Attack
from .combat.situation import Situation
from .psi.use_sleight import UseSleight

# Their cards, previews and refusals say how far away the target is.
NEEDS_SIGHT = (like(Attack), like(UseSleight))

# Attacks that are declared as made without seeing the target.
SIGHT_WAIVED = (
    like(Attack, situation=like(Situation, indirect=True)),
    like(Attack, situation=like(Situation, cover="hidden")),
    like(Attack, situation=like(Situation, visibility="located")),
    like(Attack, situation=like(Situation, visibility="blind")),
)
