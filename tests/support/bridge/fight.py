"""A combat as the relay keeps it, driven through the bridge with no browser."""

from support.bridge.relay import GM, act


class Fight:
    """A fight in which each combatant's id is its actor's UUID.

    `cards` collects the cards of the tracker's automatic actions.
    """

    def __init__(self, relay, **settings):
        self.relay, self.settings = relay, {"profile": "core-3", **settings}
        self.combatants = {uuid: {"id": uuid, "uuid": uuid} for uuid in relay.actors}
        self.progress, self.rows, self.cards = {}, {}, []

    def step(self, move="sync", by=None):
        self._ask(move, by)
        while self.progress["chores"]:
            for automatic in self.progress["chores"]:
                intent = act(automatic["action"], *automatic["actors"])
                reply = self.relay.submit(intent, GM, id=automatic["id"], table=self.settings)
                if reply["type"] == "refused":
                    assert reply["code"] == "nothing_to_tick", reply
                elif not reply["finished"]:
                    self.cards.append(self.relay.finish(reply["outcome"]))
            self._ask("sync", None)
        return self.now

    def _ask(self, move, by):
        query = {
            "type": "ep.track",
            "combat": "fight",
            "combatants": list(self.combatants.values()),
            "progress": self.progress,
            "move": move,
            "by": by,
        }
        snapshots = {uuid: self.relay.snapshot(uuid) for uuid in self.combatants}
        reply = self.relay.ask("ask", query=query, table=self.settings, snapshots=snapshots)
        assert reply["type"] == "told", reply
        self.progress = reply["answer"]["progress"]
        self.rows = {row["id"]: row for row in reply["answer"]["rows"]}
        for name, row in self.rows.items():
            self.combatants[name] |= {"initiative": row["marks"]["shown"], "marks": row["marks"]}

    @property
    def now(self):
        """Where the fight stands, such as "1.2 boss": the turn, the phase and who is acting."""
        return "{turn}.{phase} {acting}".format(**self.progress["now"])

    @property
    def scores(self):
        return {name: row["marks"]["shown"] for name, row in self.rows.items()}

    def next(self, steps):
        return [self.step("next") for _ in range(steps)]

    def play(self, action, *actors, **fields):
        card = self.relay.play(act(action, *actors, **fields), table=self.settings)
        self.step()
        return card
