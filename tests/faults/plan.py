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


def click(rng, user):
    """A random click. With a `button`, it presses that on a card, or acts if no card has one."""
    amount = rng.choice(["1d6", "2d10", "1d10+2", "7"])
    if user in GMS:
        victims = rng.sample([rng.random(), rng.random(), *map(actor, PARTY)], rng.randint(1, 3))
        hit = damage(amount, rng.choice(["direct", "kinetic", "stress"]))
        heal = bar(rng.randint(5, 30), rng.choice(["health", "health", "lucidity"]))
        chosen = rng.choice(
            [
                act(hit, *victims, hold=rng.random() < 0.2),
                act(heal, victims[0]),
                act(attack(PISTOL), rng.random(), targets=[actor(rng.choice(PARTY))]),
            ]
        )
        button = rng.choice([None, None, None, "undo", "undo", "restore", "amend", "confirm"])
    else:
        shot = act(attack(PISTOL), actor(user), targets=[rng.random()])
        others = [skill_test("perception"), bar(-rng.randint(1, 7))]
        others.append(rng.choice([bar(-2, "lucidity"), {"type": "ep.reload", "weapon": PISTOL}]))
        chosen = rng.choice([shot, shot, *(act(each, actor(user)) for each in others)])
        button = rng.choice([None, None, None, "answer"])
    return chosen | {
        "button": button and {"type": button, "fraction": rng.random(), "amount": amount}
    }


def edit(rng):
    """A hand edit timed to collide with a write.

    Returns who types, what, a click of theirs that changes the same field, and its write's delay.
    """
    user, who = rng.choice([*((name, actor(name)) for name in PARTY), ("Assistant", rng.random())])
    changes = {f"system.bodies.{MORPH}.damage": rng.randint(0, 20)}
    changes["system." + rng.choice(["stress", "moxie.value"])] = rng.randint(0, 2)
    slow = {"kind": "delay", "way": "to foundry", "after": 0, "ms": 400, "uncounted": True}
    slow["only"] = WRITE + f".*stamp.*{who if user in PARTY else 'Token'}".replace("Actor.", "")
    typed = {"actor": who, "changes": changes, "ms": rng.randint(0, 200)}
    return user, typed, act(bar(-rng.randint(1, 7)), who), slow


def on_the_wire(rng, kind):
    """A fault on a socket: whether it hits the relay or any tab, and the fault for `tab.js`.

    Foundry's own writes and broadcasts are lost only with their socket (`cut`), and never come
    twice.
    """
    bridge = [(True, f"{way} bridge", None) for way in ("to", "from")]
    chatter = [(relay, f"{way} foundry", EMIT) for way in ("to", "from") for relay in (1, 0)]
    writes = [(True, "to foundry", WRITE)]
    anything = [(relay, f"{way} foundry", None) for way in ("to", "from") for relay in (1, 0)]
    relay, way, only = rng.choice(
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
        "after": rng.randint(0, 12 if relay else 1),
        "ms": rng.randint(50, 2500) if late else 0,
        "sent": rng.random() < 0.5,
    }
