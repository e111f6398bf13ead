"""A room as a state machine: joins, drops, restarts and the host's buttons, in any order.

Beside the room, the test keeps its own book of who made each play, and of who may see which hand.
"""

import json
import shutil
from collections import Counter
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from president_widget import Room, Rules, bots
from president_widget.hosts.room.devices import Device
from president_widget.hosts.room.messages import receive
from tests.room.devices import points_in

RULES = Rules(players=3, rounds=2, hand_size=3)
NAMES = st.sampled_from(["Ada", "Bo", "Cy", "Otter"])
TABLES, SEATS = st.integers(0, 1), st.integers(0, 2)


class Line:
    """A connection with no socket, which is quick, and has all its frames when a call returns."""

    def __init__(self, room, link):
        self.service, self.live, self.frames, self.is_open = room._service, room._live, [], True
        self.device = Device(lambda text: self.frames.append(json.loads(text)), self._closed)
        self.service.call(self.live.admit(self.device, link.rpartition("#")[2]))

    def _closed(self, code, reason):
        self.is_open = False

    def last(self, kind):
        return next((frame[kind] for frame in reversed(self.frames) if kind in frame), None)

    def send(self, type, **fields):
        self.service.call(receive(self.live, self.device, {"type": type, **fields}))
        return self.last("reply")

    def drop(self):
        self.service.call(self.live.disconnect(self.device))
        self.is_open = False


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(mkdtemp())
        # By name, each phone's line, and the token of the seat that it was given.
        self.lines, self.tokens, self.asking = {}, {}, {}
        # By table and seat, who sits there. `handed` are those of them for whom a bot plays.
        self.seated, self.handed = {}, set()
        self.started, self.ended = set(), []
        # For each table, each match's decisions: the round, who had each seat, and any that played.
        self.book = [[[]], [[]]]
        self.kept = [[], []]
        # For each table, who sat where at its latest move.
        self.present = [{}, {}]
        self._open()

    def _open(self):
        # At this pace no bot moves by itself, so every run is the same.
        self.room = Room(RULES, tables=2, same_deals=True, seed=1, pace=60, save=self.folder / "a")
        self.host = Line(self.room, self.room.host_link)

    def teardown(self):
        self.room.close()
        shutil.rmtree(self.folder)

    def _is_on(self, name):
        return name in self.lines and self.lines[name].is_open

    def _note_seat(self, name, token):
        overview = self.lines[name].last("room")
        place = overview["table"], overview["seat"]
        assert self.seated.setdefault(place, name) == name
        assert [*self.seated.values()].count(name) == 1
        if name in self.tokens:
            self.ended.append(self.tokens[name])
        self.tokens[name] = token
        if self.started:
            self.started.add(place[0])

    def _note_gone(self, place):
        self.handed.discard(place)
        if name := self.seated.pop(place, None):
            self.ended.append(self.tokens.pop(name))
            assert not self._is_on(name) or name in self.asking

    def _note_new_match(self, table, old):
        if table in self.started:
            self.kept[table].append(old.copy())
            self.book[table].append([])

    @initialize(names=st.lists(NAMES, unique=True), starts=st.booleans())
    def gather(self, names, starts):
        for name in names:
            self.join(name, None)
        if starts:
            self.start()

    @rule(name=NAMES, place=st.none() | st.tuples(TABLES, SEATS))
    def join(self, name, place):
        if self._is_on(name):
            return
        line, links = Line(self.room, self.room.join_link), self.room.links
        where = dict(zip(("table", "seat"), place, strict=True)) if place else {}
        reply = line.send("join", name=name, **where)
        if reply["status"] == "refused":
            assert place in self.seated
            line.drop()
            return
        self.lines[name] = line
        if self.started or name in self.tokens:
            self.asking[name] = reply["data"]
        else:
            self._note_seat(name, reply["data"])
            self.ended += {*links.values()} - {*self.room.links.values()}

    @rule(name=NAMES, is_welcome=st.booleans())
    def answer(self, name, is_welcome):
        if token := self.asking.pop(name, None):
            guests = [self.lines[name].last("room")["asking"]["id"]]
            assert (
                self.host.send("let_in" if is_welcome else "turn_away", guests=guests)["status"]
                == "ok"
            )
            self._note_seat(name, token) if is_welcome else self.ended.append(token)

    @rule(name=NAMES)
    def come_late(self, name):
        self.join(name, None)
        self.answer(name, True)

    @rule(name=NAMES)
    def drop_or_return(self, name):
        if self._is_on(name):
            self.lines[name].drop()
            self.asking.pop(name, None)
        elif name in self.tokens:
            self.lines[name] = Line(self.room, self.tokens[name])
            assert self.lines[name].is_open

    @rule(name=NAMES)
    def leave(self, name):
        if self._is_on(name) and name not in self.asking:
            self.lines[name].send("leave")
            self._note_gone(next(place for place, who in self.seated.items() if who == name))

    @rule(table=TABLES, seat=SEATS)
    def remove(self, table, seat):
        self.host.send("free", table=table, seat=seat)
        self._note_gone((table, seat))

    @rule(table=TABLES, seat=SEATS)
    def hand_over(self, table, seat):
        if (place := (table, seat)) in self.seated:
            kind = "hand_back" if place in self.handed else "hand_to_bot"
            self.host.send(kind, table=table, seat=seat)
            self.handed ^= {place}

    @rule()
    def start(self):
        self.host.send("start")
        self.started = self.started | {table for table, _ in self.seated} or {0, 1}

    @rule(table=TABLES, count=st.sampled_from([1, 3, 6, 30]))
    def play(self, table, count):
        if not self.started:
            self.start()
        table = table if table in self.started else 1 - table
        game, places = self.room.games[table], [(table, seat) for seat in range(3)]
        movers = [None if place in self.handed else self.seated.get(place) for place in places]
        if game.turn is None:
            self.host.send("go_on", table=table)
            if game is not self.room.games[table]:
                self._note_new_match(table, game)
                game = self.room.games[table]
        while count and (seat := game.turn) is not None:
            played = None if game.step(bots.lowest).is_pass else seat
            self.book[table][-1].append((game.round, movers, played))
            self.present[table] = dict(self.seated)
            count -= 1

    @rule(seat=SEATS, count=st.integers(1, 6), name=st.none() | NAMES)
    def change_hands_in_a_round(self, seat, count, name):
        self.play(0, count)
        self.remove(0, seat)
        if name:
            self.come_late(name)
        self.play(0, 30)

    @rule(table=TABLES)
    def rewind(self, table):
        if self.book[table][-1]:
            self.room.games[table].undo()
            self.book[table][-1].pop()

    @rule()
    def new_match(self):
        games = self.room.games
        self.host.send("new_match")
        for table, game in enumerate(games):
            self._note_new_match(table, game)

    @rule(how=st.sampled_from(["exit", "kill", "rerun", "close"]))
    def restart(self, how):
        old, service = self.room, self.room._service
        histories, links = [game.history for game in old.games], [old.join_link, old.host_link]
        if how == "kill":
            # Only what its regular save wrote survives.
            service.call(service._save())
            with service._writing:
                shutil.copytree(self.folder / "a", self.folder / "b")
            old.close()
            shutil.rmtree(self.folder / "a")
            (self.folder / "b").rename(self.folder / "a")
        elif how != "rerun":
            service.stop(ends=how == "close")
        self._open()
        self.asking.clear()
        assert [game.history for game in self.room.games] == histories
        if how == "close":
            self.ended += [*links, *self.tokens.values()]
            for (table, seat), name in self.seated.items():
                self.tokens[name] = self.host.send("invite", table=table, seat=seat)["data"]["link"]
        else:
            assert self.room.join_link.rpartition("#")[2] == links[0].rpartition("#")[2]

    @invariant()
    def all_is_well(self):
        for table in self.room._live.tables:
            self.room._service.call(table.run(lambda: None))
        self.room._service.call(self._tell_host())
        self._check_points()
        self._check_hands()
        assert sorted(self.room.waiting) == sorted(self.asking)
        assert self.host.last("room")["host"]["problems"] == []
        assert not any(Line(self.room, token).is_open for token in self.ended[-4:])

    async def _tell_host(self):
        self.room._live.tell(self.host.device)

    def _check_points(self):
        due = Counter()
        for table, matches in enumerate(self.room.matches):
            assert [m.history for m in matches[:-1]] == [m.history for m in self.kept[table]]
            for game, book in zip(matches, self.book[table], strict=True):
                for number, standing in enumerate(game.standings, 1):
                    entries = [entry for entry in book if entry[0] == number]
                    for seat, points in enumerate(standing.points):
                        plays = Counter({entries[0][1][seat]: 0})
                        plays.update(movers[seat] for _, movers, by in entries if by == seat)
                        due[max(plays, key=plays.get)] += points
        due.pop(None, None)
        points = points_in(self.room)
        assert Counter(points) == due
        panel = self.host.last("room")["standings"]
        assert [(row["name"], row["points"]) for row in panel] == [*points.items()]
        rows = self.room.standings
        assert sum(row["points"] for row in rows) == 0
        assert not {*points} & {row["name"] for row in rows if row["player"] != "human"}

    def _check_hands(self):
        places = {name: place for place, name in self.seated.items() if name not in self.asking}
        for name, line in self.lines.items():
            table, seat = places.get(name, (None, None))
            state = line.last("state")
            if line.is_open and table in self.started:
                game = self.room.games[table]
                # What is left of a hand when the match ends is shown to nobody who came later.
                is_late = game.winners and self.present[table].get((table, seat)) != name
                hand = () if is_late else game.hands[seat]
                shown = [{*each["hand"]} - {"back"} for each in state["seats"]]
                assert shown == [{*map(str, hand)} if n == seat else set() for n in range(3)]
            elif line.is_open:
                assert state is None


Evening.TestCase.settings = settings(max_examples=25, stateful_step_count=30)
TestEvening = pytest.mark.slow(Evening.TestCase)
