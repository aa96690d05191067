"""What six users click and what goes wrong, drawn from a seed.

In a list of actors, a number from 0 to 1 picks among the guards that are on the map at the time.
"""

from support.bridge.relay import act, attack, bar, damage, skill_test
from support.browser.world import PARTY, ident

GMS = ("GM", "Assistant")
USERS = (*GMS, *PARTY)
PISTOL, MORPH = ident("medium-pistol"), ident("morph")
PISTOL_ROUNDS = 12
EMIT, WRITE = '^."kind": ?"emit"', '^."kind":"write"'
KINDS = (
    *("kill", "drop", "delay", "repeat", "reload", "hand_over"),
    *("cut", "edit", "delete", "restore"),
)


def actor(name):
    return f"Actor.{ident(name)}"


def click(luck, user):
    """A random click. With a `button`, it presses that on a card, or acts if no card has one."""
    amount = luck.choice(["1d6", "2d10", "1d10+2", "7"])
    if user in GMS:
        victims = luck.sample(
            [luck.random(), luck.random(), *map(actor, PARTY)], luck.randint(1, 3)
        )
        hit = damage(amount, luck.choice(["direct", "kinetic", "stress"]))
        heal = bar(luck.randint(5, 30), luck.choice(["health", "health", "lucidity"]))
        chosen = luck.choice(
            [
                act(hit, *victims, hold=luck.random() < 0.2),
                act(heal, victims[0]),
                act(attack(PISTOL), luck.random(), targets=[actor(luck.choice(PARTY))]),
            ]
        )
        button = luck.choice([None, None, None, "undo", "undo", "restore", "amend", "confirm"])
    else:
        shot = act(attack(PISTOL), actor(user), targets=[luck.random()])
        others = [skill_test("perception"), bar(-luck.randint(1, 7))]
        others.append(luck.choice([bar(-2, "lucidity"), {"type": "ep.reload", "weapon": PISTOL}]))
        chosen = luck.choice([shot, shot, *(act(each, actor(user)) for each in others)])
        button = luck.choice([None, None, None, "answer"])
    return chosen | {"button": button and {"type": button, "luck": luck.random(), "amount": amount}}


def edit(luck):
    """A hand edit timed to collide with a write.

    Returns who types, what, a click of theirs that changes the same field, and its write's delay.
    """
    user, who = luck.choice(
        [*((name, actor(name)) for name in PARTY), ("Assistant", luck.random())]
    )
    changes = {f"system.bodies.{MORPH}.damage": luck.randint(0, 20)}
    changes["system." + luck.choice(["stress", "moxie.value"])] = luck.randint(0, 2)
    slow = {"kind": "delay", "way": "to foundry", "after": 0, "ms": 400, "uncounted": True}
    slow["only"] = WRITE + f".*stamp.*{who if user in PARTY else 'Token'}".replace("Actor.", "")
    typed = {"actor": who, "changes": changes, "ms": luck.randint(0, 200)}
    return user, typed, act(bar(-luck.randint(1, 7)), who), slow


def on_the_wire(luck, kind):
    """A fault on a socket: whether it hits the relay or any tab, and the fault for `tab.js`.

    Foundry's own writes and broadcasts are lost only with their socket (`cut`), and never come
    twice.
    """
    bridge = [(True, f"{way} bridge", None) for way in ("to", "from")]
    chatter = [(relay, f"{way} foundry", EMIT) for way in ("to", "from") for relay in (1, 0)]
    writes = [(True, "to foundry", WRITE)]
    anything = [(relay, f"{way} foundry", None) for way in ("to", "from") for relay in (1, 0)]
    relay, way, only = luck.choice(
        {
            "drop": bridge + chatter,
            "repeat": bridge + chatter,
            "delay": bridge + writes + anything,
            "reload": writes,
            "hand_over": bridge,
            "cut": writes + anything,
        }[kind]
    )
    late = kind == "delay" or only
    return relay, {
        "kind": kind,
        "way": way,
        "only": only,
        "after": luck.randint(0, 12 if relay else 1),
        "ms": luck.randint(50, 2500) if late else 0,
        "sent": luck.random() < 0.5,
    }
