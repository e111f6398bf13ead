"""The legal move that some text stands for, or else why there is none."""

from ... import words
from ...cards import Card, is_joker
from ...core.plays import legality
from ...core.plays.play import SET
from ...core.tables import FULL_SET, THE_CARD_ALONE
from ...errors import IllegalMove
from ...games.describe import has_shapes
from ...games.kinds import KIND_WORDS
from ...games.options import Options
from ...games.rules import deck_for, whole_deck
from ...games.tables import forbidding_reasons
from ..position import Position
from .listing import every_play
from .move import Move, play_of, read_move, shown, spoken, suit_letters
from .notation import context_of, find, pick

_QUESTIONS = {
    "exchange": "This is the exchange, so choose {cards} to give back.",
    "give": "Choose {cards} to give to the next player.",
    "discard": "Choose {cards} to discard.",
    "call": "Show both {joker}s to call a revolution, or pass.",
}


def resolve(position: Position, move: object) -> Move:
    found = position.legal_moves.find(move)
    if found is None:
        raise IllegalMove(_reason(position, move))
    return found


def _reason(position: Position, move: object) -> str:
    if position.turn is None:
        return "The round is over."
    rules, context = position.setup.rules, context_of(position.legal_moves)
    if position.phase == "ask":
        return _not_askable(position, move)
    if position.phase in _QUESTIONS:
        owed = words.counted(position.owed, "card")
        joker = words.rank_word(deck_for(rules).joker.rank)
        return _QUESTIONS[position.phase].format(cards=owed, joker=joker)
    forbidden = position.forbidden
    if forbidden and (refused := find(list(forbidden), context._replace(by_suit=True), move)):
        return forbidden[refused]
    cards = pick(context.hand, move)
    if not cards:
        return "You lead, so you cannot pass."
    # Where a rank stands for several cards, the play might need any of them.
    ranks = {card.rank for card in cards}
    held = tuple(card for card in context.hand if card.rank in ranks)
    plays = every_play(context.tables, held, position.reversed)
    play = find(plays, context._replace(by_suit=context.tables.reads_suits), move)
    if play is None:
        is_declared = any(other for _, other in read_move(move, deck_for(rules)) or ())
        if is_declared and find(plays, context, cards):
            return "A wild card cannot stand for that here."
        return _no_play(rules, cards)
    return _against_pile(position, play)


def _not_askable(position: Position, move: object) -> str:
    written = read_move(move, deck_for(position.setup.rules)) or []
    if len(written) != 1 or (written[0].name.card and written[0].name.card.suit):
        return f"Ask for a card by naming one rank, such as {position.legal_moves[-1]}."
    rank = written[0].name.rank
    if not any(card.rank is rank for card in whole_deck(position.setup.rules)):
        return f"This deck has {words.of_rank(0, rank)}."
    return f"You have asked for {words.of_rank(1, rank)} already, and they have none."


def _no_play(rules: Options, cards: tuple[Card, ...]) -> str:
    ranks = {
        card.rank for card in cards if not is_joker(card) and card.rank not in rules.wild_ranks
    }
    jokers = {card for card in cards if is_joker(card)}
    is_mixed = len({card.rank for card in cards}) > 1
    if jokers and is_mixed and len(ranks) <= 1 and not rules.wild_jokers:
        joker = words.rank_word(min(jokers).rank).capitalize()
        return f"{joker}s are not wild here, so they cannot join other cards."
    if len(ranks) <= 1 and len(cards) > (rules.largest_set or len(cards)):
        assert rules.largest_set
        fifth = " Four of a kind needs a fifth card." if rules.four_plus_one else ""
        return f"A set has at most {words.counted(rules.largest_set, 'card')} here.{fifth}"
    if not has_shapes(rules):
        return "The cards of a play must all be of one rank."
    return f"Those cards make no play. {' '.join(_shapes(rules, cards))}"


def _shapes(rules: Options, cards: tuple[Card, ...]) -> list[str]:
    """What a play of so many cards could be."""
    sentences = ["A set has one rank."]
    if rules.runs != "no":
        suit = ", in one suit" if rules.runs == "suited" else ""
        sentences.append(f"A run is three or more ranks in a row{suit}.")
    if rules.multi_runs != "no" and len(cards) >= FULL_SET:
        sentences.append(f"A run of {rules.multi_runs} needs three or more ranks in a row.")
    if not rules.twos_in_runs and any(card.rank == "2" for card in cards):
        sentences.append("No run holds a 2.")
    if rules.two_pairs:
        sentences.append("Four cards may be two pairs.")
    if rules.five_card_hands:
        four = ", four plus one" if rules.four_plus_one else ""
        sentences.append(f"Five cards may be a straight, a flush{four} or a full house.")
    return sentences


def _against_pile(position: Position, move: Move) -> str:
    rules, tables, state = position.setup.rules, position.setup.tables, position.state
    verdict = legality.verdict(tables, state, play_of(move))
    if verdict >= legality.FORBIDDEN:
        return forbidding_reasons(rules)[verdict - legality.FORBIDDEN - tables.first_forbidding]
    if verdict == legality.NOT_NOW:
        moves = {"bomb": "play a bomb", "complete": "complete the set"}
        allowed = words.listed([moves[name] for name in rules.out_of_turn], "or")
        return f"It is not your turn, so you may only {allowed}."
    if verdict == legality.LACKS_CARD:
        card = words.symbols([c for c in set(whole_deck(rules)) if c.order == state.opening_card])
        if tables.opening == THE_CARD_ALONE:
            return f"The first lead must be the {card} alone."
        return f"The first lead must have the {card}."
    if verdict == legality.AGAINST_LOCK:
        return f"The pile is locked to {words.suits(suit_letters(state.lock))}."
    if verdict == legality.OVERLAPS:
        way = "below" if position.reversed else "above"
        return f"A run must lie wholly {way} the pile's, which is {spoken(position.trick[-1])}."
    if verdict == legality.WRONG_SHAPE:
        return _wrong_shape(position, move)
    if verdict == legality.LOWER_TIER and move.kind == "run":
        return "The pile is a run in one suit, which no mixed run beats."
    return _too_weak(position, move, verdict)


def _wrong_shape(position: Position, move: Move) -> str:
    rules, pile = position.setup.rules, position.trick[-1]
    size = len(pile.cards)
    if play_of(pile).kind != SET:
        same = (
            "five-card hand"
            if size == 5 and rules.five_card_hands
            else "play of that kind and size"
        )
        return f"The pile is {spoken(pile)}, so it takes a {same}."
    if move.kind != "set" and len(move.cards) == size:
        kind = KIND_WORDS[move.kind or "set"]
        return f"The pile is {words.set_of(size)}, which {kind} cannot answer."
    wanted = ("at least " if rules.larger_sets else "") + words.counted(size, "card")
    bomb = ", or a bomb of four" if rules.bombs and size < len(move.cards) < FULL_SET else ""
    return f"The pile is {words.set_of(size)}, so play {wanted}{bomb}."


def _too_weak(position: Position, move: Move, verdict: int) -> str:
    rules, pile = position.setup.rules, position.trick[-1]
    mine, theirs = spoken(move), spoken(pile)
    if move.rank is pile.rank and verdict == legality.TOO_WEAK:
        if rules.naturals_win and play_of(move).filled and not play_of(pile).filled:
            return f"The pile is already {theirs}, and wild cards do not beat natural ones."
        if rules.suit_order:
            return f"The pile is {shown(pile)}, so an equal rank needs a higher suit."
        return f"The pile is already {theirs}, and an equal rank does not beat it."
    verb = "does" if mine.startswith(("a ", "an ")) else "do"
    is_by_rank = verdict == legality.TOO_WEAK and not is_joker(pile.cards[0])
    why = " while the ranks are reversed" if position.reversed and is_by_rank else ""
    return f"{mine[0].upper()}{mine[1:]} {verb} not beat {theirs}{why}."
