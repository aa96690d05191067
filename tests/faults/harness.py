"""Plays one seeded evening with faults injected, on six tabs, the practice table and a bridge."""

import json
import random
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import copytree

from playwright.sync_api import Error as PageError

from ep_bridge import shipped
from faults import oracle, plan
from faults.killable_bridge import KILL_SIGNALS, KillableBridge
from support.browser.table import join, running_table
from support.browser.world import user_id

CLICKS_EACH = 4
PATIENCE_SECONDS = 240
_ANNOUNCE = "export function announce(name, ...details) {"
# A patch that stops the practice table redrawing its map and sidebar, which would take most of the
# time. Every hook still fires.
UNDRAWN = (
    "core/events.mjs",
    {_ANNOUNCE: _ANNOUNCE + " if (name.startsWith('document')) return;"},
)


class Evening:
    """One run. Play goes in bursts, in which all six users click at once while faults happen."""

    def __init__(self, table, bridge, tabs, seed):
        self.table, self.bridge, self.tabs = table, bridge, tabs
        self.rng = random.Random(seed)
        self.clicks, self.struck, self.problems = [], Counter(), []
        self.writes, self.rolled_back, self.tally = [], set(), Counter()
        self.lost_connections, self.half_way = set(), Counter()
        self._revision = 0
        table.watch(self._hear)
        self._until(lambda: all(self._seals()), "the sheets' totals")
        self._calm()
        self.start = json.loads(self._ask("GM", "harness.actors()"))
        self.backup = (table.world(), list(self.writes))

    def _hear(self, news):
        self._revision = news["revision"]
        keys = ("action", "type", "parent", "data", "options", "revision")
        kept = {key: news[key] for key in keys}
        self.writes.append(json.loads(json.dumps(kept)))

    def _seals(self):
        actors = json.loads(self._ask("GM", "harness.actors()"))
        return [system["derived"]["seal"] for system in actors.values()]

    def _try(self, user, script, argument=None):
        """Evaluates a script in a user's tab. None while the tab is reloading."""
        with suppress(PageError):
            return self.tabs[user].page.evaluate(script, argument)
        return None

    def _ask(self, user, expression, argument=None):
        script = f"async (it) => 'ready' in document.body.dataset && [await {expression}]"
        return self._until(lambda: self._try(user, script, argument), f"{user}'s tab")[0]

    def _until(self, condition, what):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := condition()):
            assert time.monotonic() < deadline, f"Gave up waiting for {what}: {self.errors()}"
            if self.bridge.is_dead():
                self.bridge.kill()
                self.bridge.start()
                self.struck["kill"] += 1
            time.sleep(0.1)
        return found

    def _relay(self):
        holders = (gm for gm in plan.GMS if self._try(gm, "harness.holdsLease()"))
        return next(holders, None)

    def _calm(self):
        """Waits until every tab is connected, has heard every write, and has no more to write."""

        def still():
            before = self._revision
            calm = all(self._try(user, "(n) => harness.calm(n)", before) for user in self.tabs)
            return calm and self._relay() and self._revision == before

        self._until(lambda: still() and still(), "calm")

    def burst(self, kinds, clicks_each=CLICKS_EACH):
        """Plays one burst. Each of `kinds` is a fault's name, or a whole fault for the relay."""
        rng = self.rng
        if "restore" in kinds:
            self.check()
        relay = self._until(self._relay, "a relay")
        clicks = {user: [plan.click(rng, user) for _ in range(clicks_each)] for user in plan.USERS}
        for kind in kinds:
            self._prepare(kind, relay, clicks)
        for user in plan.USERS:
            self._ask(user, "harness.play(it)", clicks[user])
        for kind in kinds:
            self._strike(kind)
        for user in plan.USERS:
            self._until(lambda user=user: self._try(user, "harness.idle()"), f"{user}'s clicks")
        if self.bridge.is_dead() or {"reload", "cut", "restore", "kill"} & set(map(str, kinds)):
            self._calm()
        self._collect()

    def click(self, user, *clicks, fault=None):
        """Plays one user's clicks, with at most one fault, which is the relay's."""
        if fault:
            self._ask(self._until(self._relay, "a relay"), "harness.arm(it)", fault)
        self._ask(user, "harness.play(it)", list(clicks))
        self._until(lambda: self._try(user, "harness.idle()"), f"{user}'s clicks")
        self._calm()

    def place_fork(self):
        """Gives the latest fork a token."""
        self._ask("GM", "harness.placeFork()")
        self._calm()

    def sabotage(self, name):
        self.bridge.kill()
        self.bridge.sabotage(name)
        self.bridge.start()
        self._calm()

    def _prepare(self, kind, relay, clicks):
        rng = self.rng
        if isinstance(kind, dict):
            self._ask(relay, "harness.arm(it)", kind)
        elif kind == "edit":
            user, what, click, slow = plan.edit(rng)
            clicks[user][0] = click
            self._ask(relay, "harness.arm(it)", slow)
            self._ask(user, "harness.edit(it)", what)
        elif kind not in ("kill", "delete", "restore"):
            on_relay, fault = plan.on_the_wire(rng, kind)
            anyone = rng.choice(plan.USERS)
            self._ask(relay if on_relay else anyone, "harness.arm(it)", fault)

    def _strike(self, kind):
        rng = self.rng
        if kind in ("kill", "delete", "restore"):
            time.sleep(rng.random() / 2)
        if kind == "kill" and (instant := rng.choice([None, *KILL_SIGNALS])):
            self.bridge.kill_at(instant)
        elif kind == "kill":
            self._restart()
        elif kind == "delete":
            token = {"fraction": rng.random(), "id": f"{rng.getrandbits(64):016x}"}
            self._ask("GM", "harness.replaceGuard(it)", token)
        elif kind == "restore":
            self._restore()

    def _restart(self):
        self.bridge.kill()
        self.bridge.start()
        self.struck["kill"] += 1

    def _restore(self):
        world, writes = self.backup
        self.table.restore(world)
        self.writes[:] = writes
        self.rolled_back |= self._journal(world).rows.keys()
        self.struck["restore"] += 1

    def _collect(self):
        for user in plan.USERS:
            taken = self._ask(user, "harness.take()")
            self.clicks += taken["clicks"]
            self.struck.update(taken["struck"])
            self.half_way.update(taken["halfWay"])
            self.lost_connections.update(taken["lost"])

    def _journal(self, world):
        head = world["settings"].get("epbridge.head")
        return oracle.Journal(self.bridge.data_dir / "journal.sqlite3", head)

    def save(self):
        """Takes the backup that the next `restore` goes back to."""
        self._calm()
        self.backup = (self.table.world(), list(self.writes))

    def errors(self):
        # The faults cause these: a stopped bridge, or a write to a token that has just been
        # replaced.
        expected = ("ws://127.0.0.1:", "does not exist", "already exists")
        errors = (error for tab in self.tabs.values() for error in tab.errors)
        return [error for error in errors if not any(each in error for each in expected)]

    def check(self):
        self._calm()
        self._collect()
        world = self.table.world()
        screens = {user: json.loads(self._ask(user, "harness.actors()")) for user in plan.USERS}
        journal, attempts = self._journal(world), self.bridge.attempts()
        intents = oracle.intents_by_outcome(journal, self.clicks)
        model = oracle.Model(intents, self.start, self.writes, self.lost_connections)
        known = len(self.problems)
        self.problems += [
            *oracle.wrong_actors(model, journal, screens),
            *oracle.wrong_cards(journal, world, self.clicks, self.rolled_back),
            *oracle.wrong_dice(journal, attempts),
            *(f"page: {error}" for error in self.errors()),
        ]
        answers = Counter(click["answer"] for click in self.clicks)
        self.problems += [
            f"page: {key}" for key in ("refusal.internal", "refusal.foundry") if answers[key]
        ]
        if len(self.problems) > known:
            self._keep_evidence(world, screens)
        self.tally = Counter(
            actions=len(self.clicks),
            outcomes=len(journal.rows),
            refused=len(self.clicks) - answers["done"] - answers[None],
            unanswered=answers[None],
            dice=sum(len(attempt["dice"]) for attempt in attempts),
            edits_crossed=model.crossed,
            edits_overwritten=model.overwritten,
            faults=self.struck.total(),
            half_way=self.half_way.total(),
            **oracle.documents_written(self.writes),
            **self.struck,
        )
        return self.problems

    def _keep_evidence(self, world, screens):
        """Saves what a failed check was given, since the same seed may not fail again."""
        evidence = {"start": self.start, "clicks": self.clicks, "writes": self.writes}
        evidence |= {"lost": list(self.lost_connections), "world": world, "screens": screens}
        path = self.bridge.data_dir / f"check-{len(self.clicks)}.json"
        path.write_text(json.dumps(evidence), "utf-8")


@contextmanager
def evening(browser, folder, seed, *, generation=14, forgetful=False, rewrite=None):
    """Sets up an evening. Two options break the product, to show that the checks can fail.

    `forgetful` makes the bridge forget the clicks that it has answered. `rewrite` alters the
    module: it is a file, and a dict from each text in it to that text's replacement.
    """
    module = _altered(shipped.MODULE, folder, *rewrite) if rewrite else shipped.MODULE
    options = {
        "client": _altered(shipped.PRACTICE_TABLE, folder, *UNDRAWN),
        "system": shipped.HOST_SYSTEM,
        "modules": [module, shipped.DEMO],
    }
    with (
        KillableBridge(folder / "bridge", seed, forgetful=forgetful) as bridge,
        running_table(
            plan.world(), generation=generation, latency=0.002, cached=True, **options
        ) as table,
        browser.new_context() as context,
    ):
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.add_init_script(path=Path(__file__).with_name("tab.js"))
        pairing = {"epbridge.code": bridge.code, "epbridge.address": bridge.address}
        tabs = {
            user: join(browser, table, user_id(user), context=context, client_settings=pairing)
            for user in plan.USERS
        }
        yield Evening(table, bridge, tabs, seed)


def _altered(package, folder, file, replacements):
    copy = copytree(package, folder / package.name)
    source = (copy / file).read_text("utf-8")
    for old, new in replacements.items():
        assert old in source
        source = source.replace(old, new)
    (copy / file).write_text(source, "utf-8")
    return copy


def play(game, actions, faults):
    """Plays a whole evening, and returns its problems.

    Faults go to random bursts, so some happen together. Restores are rare, because they are slow.
    """
    rng, bursts = game.rng, -(-actions // (CLICKS_EACH * len(plan.USERS)))
    weights = [{"restore": 0.3, "edit": 2}.get(kind, 1) for kind in plan.KINDS]
    schedule = [[] for _ in range(bursts)]
    for kind in rng.choices(plan.KINDS, weights, k=faults):
        rng.choice(schedule).append(kind)
    for kinds in schedule:
        if rng.random() < 0.2:
            game.save()
        game.burst(kinds)
    return game.check()
