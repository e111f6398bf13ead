"""A program in place of a phone. It records every frame that it is sent."""

import json
import re
import time
from itertools import count

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from president_widget import Game
from president_widget.game.events import seen_by
from president_widget.game.game import match_of
from president_widget.game.round import moments

PATIENCE = 20
CARD = re.compile(r"(?<![\w=])(?:10|[2-9JQKA])[CDHS]\b")
# By chance, a token can have a card in it.
TOKEN = re.compile(r"[\w-]{22}")
SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")


def small_game(rules=None):
    return Game.from_hands(["3C 5C KC", "4D 6D QD", "7H 8H", "9S 10S"], rules, turn=0)


def socket_to(link, **options):
    address = link.partition("#")[0].replace("http", "ws", 1)
    return connect(address, proxy=None, max_size=None, **{"max_queue": None} | options).__enter__()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.005)
    return result


class Phone:
    def __init__(self, link, table=0, **options):
        self.socket = socket_to(link, **options)
        self.frames, self.state, self.room = [], None, None
        self._ids = count()
        self.socket.send(
            json.dumps({"type": "hello", "token": link.partition("#")[2], "table": table})
        )

    def receive(self):
        frame = json.loads(self.socket.recv(PATIENCE))
        self.frames.append(frame)
        self.state, self.room = frame.get("state", self.state), frame.get("room", self.room)
        return frame

    def until(self, condition):
        while not condition(self):
            self.receive()
        return self

    def sees(self, condition=bool):
        """The first snapshot from now on that meets a condition."""
        return self.until(lambda _: self.state and condition(self.state)).state

    def reply(self):
        while "reply" not in (frame := self.receive()):
            pass
        return frame["reply"]

    def send(self, type, **fields):
        envelope = {"id": str(next(self._ids)), "revision": (self.state or {}).get("revision", 0)}
        self.socket.send(json.dumps({"type": type, **envelope, **fields}))
        return self.reply()

    def do(self, type, **fields):
        reply = self.send(type, **fields)
        assert reply["status"] == "ok", reply
        return reply.get("data")

    def catch_up(self):
        self.do("ping")
        return self.state

    def notes(self):
        return [frame["note"] for frame in self.frames if "note" in frame]

    def move(self):
        """Answer the snapshot with the first thing that it offers, if it offers any."""
        message = first_move(self.state)
        return message and self.send(**message)

    def ending(self):
        """The code with which the room closes the connection."""
        try:
            self.until(lambda _: False)
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    def close(self):
        self.socket.close()


def seats_of(device, key, table=0):
    return [seat[key] for seat in device.room["tables"][table]["seats"]]


def points_in(room):
    """The people's points, best first."""
    return {row["name"]: row["points"] for row in room.standings if row["player"] == "human"}


def hand_in(state):
    return state["seats"][state["viewer"]]["hand"]


def first_move(state):
    choice = state["choice"]
    if not choice:
        return {"type": "next_round"} if "next_round" in state["can"] else None
    cards = choice["ask"][:1] or hand_in(state)[: choice["give"]]
    cards = cards or next((play["cards"] for play in choice["plays"]), None)
    return {"type": "play", "cards": cards} if cards else {"type": "pass"}


def play_until(is_done, phones):
    """Let the phones make their first moves, until a condition holds."""

    def take_turns():
        for device in phones:
            device.catch_up()
            if not is_done():
                device.move()
        return is_done()

    eventually(take_turns)


def hidden_cards_in(frames, game, seat):
    """The cards that the frames name before the seat, or an onlooker, could know where they are."""
    known, earlier = {}, 0
    for end in match_of(game).rounds:
        dealt = [] if seat is None else end.setup.opening.hands[seat]
        for position in moments(end):
            seen = [card for event in position.events for card in seen_by(event, seat).cards]
            known[end.setup.number, earlier + position.state.decisions] = {
                *map(str, [*dealt, *seen])
            }
        earlier += end.state.decisions
    leaked, allowed = set(), set()
    for frame in frames:
        if state := frame.get("state"):
            allowed = known[state["rounds_ended"] + (not state["result"]), state["at"]]
            others = [each for number, each in enumerate(state["seats"]) if number != seat]
            leaked |= {card for each in others for card in each["hand"]} - {"back"}
        text = TOKEN.sub("", json.dumps(frame, ensure_ascii=False).translate(SUIT_LETTERS))
        leaked |= {*CARD.findall(text)} - allowed
    return leaked
