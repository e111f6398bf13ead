"""The course of a round after its exchange, from the written rules and apart from the engine."""

from functools import cache, partial
from itertools import combinations

from president_widget import (
    Allow,
    Clear,
    Demote,
    Discard,
    Forbid,
    Give,
    Lock,
    Reverse,
    Revolution,
    Skip,
)
from tests.book.plays import ROWS, beats, natural, readings


class Referee:
    """Says who must decide what. `send` takes a `Reading`, chosen cards, or None for a pass."""

    def __init__(self, rules, hands, leader, previous, places):
        self.rules, self.hands = rules, [[str(card) for card in hand] for hand in hands]
        self.president = previous[0] if previous else None
        is_by_place = previous and rules.seating == "by_place"
        self.order = list(previous if is_by_place else range(len(hands)))
        self.places = list(places)
        self.trick, self.lock, self.revolution, self.brief_revolution = [], set(), False, False
        self.readings = cache(partial(readings, rules))
        self.owed, self.course = 0, self.play_round(leader)
        self.send(None)

    def send(self, move):
        try:
            self.turn, self.phase = self.course.send(move)
        except StopIteration:
            self.turn, self.phase = None, "over"

    @property
    def reversed(self):
        return self.revolution != self.brief_revolution

    def plays_of(self, seat):
        hand = self.hands[seat]
        subsets = {cards for n in range(len(hand)) for cards in combinations(hand, n + 1)}
        return [play for cards in subsets for play in self.readings(cards)]

    def legal_plays(self, seat, out_of_turn=False):
        plays = [p for p in self.plays_of(seat) if not out_of_turn or self.may_interrupt(p)]
        return [play for play in plays if self.is_legal(seat, play)]

    def is_legal(self, seat, play):
        effects = [effect for effect, _ in self.effects(seat, play)]
        if any(isinstance(effect, Forbid) for effect in effects):
            return False
        if not self.trick or Allow(any_size=True) in effects:
            return True
        pile = self.trick[-1]
        if Allow() in effects and play.size == pile.size:
            return True
        if "complete" in self.rules.out_of_turn and self.completes(play):
            return True
        obeys_lock = not self.lock or play.suits in (self.lock, set())
        return obeys_lock and beats(self.rules, play, pile, self.reversed)

    def is_bomb(self, play):
        return self.rules.bombs and play.kind == "set" and play.size >= 4

    def completes(self, play):
        total = 0
        for made in [play, *self.trick[::-1]]:
            if (made.kind, made.rank) != ("set", play.rank):
                break
            total += made.size
        return total > play.size and total >= 4

    def may_interrupt(self, play):
        allowed = {"bomb": self.is_bomb(play), "complete": self.completes(play)}
        return any(allowed[move] for move in self.rules.out_of_turn)

    def effects(self, seat, play):
        """What a play would set off, each with the number of cards that met its rule."""
        rules, pile = self.rules, self.trick[-1] if self.trick else None
        is_last = play.size == len(self.hands[seat])
        for when in rules.extra:
            met = [f for f in play.faces if f.rank in when.rank or f.card in when.card]
            if (
                (not when.rank or set(when.rank) & set(play.ranks))
                and (not when.card or set(when.card) & set(play.cards))
                and (not when.kind or play.kind in when.kind)
                and (not when.size or play.size in when.size)
                and (not when.on or (pile and set(when.on) & set(pile.ranks)))
                and when.leading in (None, not pile)
                and when.going_out in (None, is_last)
                and when.reversed in (None, self.reversed)
            ):
                yield from ((effect, len(met) or 1) for effect in when.then)
        top = ROWS[rules.deck][0 if self.reversed else -1]
        banned = {top if rank == "top" else rank for rank in rules.forbidden_finish}
        own_ranks = {natural(card).rank for card in play.cards}
        is_set_complete = rules.complete_set or "complete" in rules.out_of_turn
        is_spade_three = rules.spade_three and play.cards == ("3S",)
        is_equal = pile and (pile.kind, pile.rank) == (play.kind, play.rank)
        for holds, effects in [
            (self.is_bomb(play), [Allow(any_size=True), Clear()]),
            (is_spade_three and pile and pile.rank in ("JK", "RJ"), [Allow(), Clear()]),
            (set(rules.clearing_ranks) & set(play.ranks), [Clear()]),
            (is_set_complete and self.completes(play), [Clear()]),
            (rules.revolution and play.size >= (5 if play.kind == "run" else 4), [Revolution()]),
            (is_last and banned & (own_ranks | set(play.ranks)), [Demote()]),
            (rules.suit_lock and pile and play.suits == pile.suits, [Lock()]),
            (rules.equal_rank == "skip" and is_equal, [Skip()]),
        ]:
            yield from ((effect, 1) for effect in effects if holds)

    def after(self, seat):
        """The other seats that are still playing, in playing order."""
        at = self.order.index(seat)
        return [s for s in self.order[at + 1 :] + self.order[:at] if not self.places[s]]

    def place(self, seat, choose):
        if not self.places[seat]:
            self.places[seat] = choose(set(range(1, len(self.places) + 1)) - set(self.places))

    def demote(self, seat):
        self.place(seat, max)
        self.hands[seat] = []

    def place_the_rest(self, seats):
        for seat in sorted(seats, key=lambda seat: len(self.hands[seat])):
            self.place(seat, min)

    def play_round(self, leader):
        while None in self.places:
            seats = [leader] * (not self.places[leader]) + self.after(leader)
            leader = next((seat for seat in seats if self.legal_plays(seat)), None)
            if leader is None:
                self.place_the_rest(seats)
                return
            leader = yield from self.play_pile(leader)
            if None in self.places:
                self.trick, self.lock, self.brief_revolution = [], set(), False

    def play_pile(self, seat):
        """Returns the seat that played last."""
        done, play = set(), (yield seat, "play")
        while play:
            mover = seat
            skips = yield from self.make(mover, play)
            if skips is None:
                break
            line = self.after(mover)
            if self.rules.beat_own_play and not self.places[mover]:
                line.append(mover)
            line = [seat for seat in line if seat not in done]
            if self.rules.passing == "one_lap":
                done |= {mover, *line[:skips]}
            line, play = line[skips:], None
            for seat in self.after(mover):
                is_asked = [seat] != line[:1] and self.legal_plays(seat, out_of_turn=True)
                if is_asked and (play := (yield seat, "interrupt")):
                    break
            while line and not play:
                seat = line.pop(0)
                play = yield seat, "play"
                if not play and self.rules.passing != "free":
                    done.add(seat)
        return mover

    def make(self, seat, play):
        """Returns the number of seats to skip, or None if the pile clears or the round is over."""
        found = list(self.effects(seat, play))
        effects, hand = [effect for effect, _ in found], self.hands[seat]
        self.trick.append(play)
        for card in play.cards:
            hand.remove(card)
        if Reverse() in effects:
            self.order.reverse()
        for sort, phase in ((Give, "give"), (Discard, "discard")):
            amounts = [effect.n or met for effect, met in found if isinstance(effect, sort)]
            self.owed = min(max(amounts, default=0), len(hand))
            for card in (yield seat, phase) if self.owed else ():
                hand.remove(card)
                if sort is Give:
                    self.hands[self.after(seat)[0]].append(card)
        for effect in effects:
            if isinstance(effect, Demote):
                self.demote(seat if effect.seat is None else effect.seat)
        if not hand and not self.places[seat]:
            self.place(seat, min)
            falls = self.rules.president_falls and self.president is not None
            if falls and self.places[seat] == 1:
                self.demote(self.president)
            if self.rules.first_out_ends and self.places[seat] == 1:
                self.place_the_rest(self.after(seat))
        if self.places.count(None) <= 1:
            self.place_the_rest(range(len(self.places)))
            return None
        self.revolution ^= Revolution() in effects
        self.brief_revolution ^= Revolution(until="clear") in effects
        if Lock() in effects and play.suits:
            self.lock = play.suits
        if Clear() in effects:
            return None
        return max((effect.seats for effect in effects if isinstance(effect, Skip)), default=0)
