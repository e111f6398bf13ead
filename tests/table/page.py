"""A stand-in for the page: it knows only snapshots, intents and replies."""

import json

from president_widget.storage.stats import counts
from president_widget.table.controller import Controller
from president_widget.table.intents import handle


class Page:
    def __init__(self, *args, **kwargs):
        self.table = Controller(*args, **kwargs)

    @classmethod
    def of(cls, widget):
        page = cls.__new__(cls)
        page.table = widget._controller
        return page

    @property
    def game(self):
        return self.table.game

    @property
    def state(self):
        return json.loads(json.dumps(self.table.snapshot))

    @property
    def counts(self):
        """Matches won, rounds played and times President."""
        return tuple(counts(self.table.store).values())

    def send(self, kind, **fields):
        intent = {"id": "1", "revision": self.state["revision"], "type": kind, **fields}
        return json.loads(json.dumps(handle(self.table, intent)))

    def do(self, kind, **fields):
        reply = self.send(kind, **fields)
        assert reply["status"] == "ok", reply
        return reply.get("data")

    def play(self, cards):
        self.do("play", cards=cards.split())

    def deal(self, **options):
        self.do("deal", options=self.state["setup"]["options"] | options)

    def take_turn(self):
        if self.state["cover"]:
            self.do("uncover")
        choice, hand = self.state["choice"], self.state["seats"][self.state["viewer"]]["hand"]
        if choice["give"]:
            self.do("play", cards=hand[: choice["give"]])
        elif choice["ask"]:
            self.do("play", cards=choice["ask"][-1:])
        elif choice["plays"]:
            self.do("play", cards=choice["plays"][0]["cards"])
        else:
            self.do("pass")

    def finish_round(self):
        while self.state["turn"] is not None:
            self.take_turn()

    def finish_match(self):
        self.finish_round()
        while "next_round" in self.state["can"]:
            self.do("next_round")
            self.finish_round()
