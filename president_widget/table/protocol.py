"""What Python and the page say to each other.

The page holds no rules: Python sends the legal choices, the reasons and every sentence that depends
on the rules. The front end's build turns this file, with its comments, into `js/src/protocol.ts`.
Import it under `TYPE_CHECKING`, so that it costs nothing at start-up.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict

# "7H", "10S", "JK" or "RJ"; "12" or "JESTER" from Dalmuti's deck; or "back" for a card that the
# viewer may not see. In a play, a wild card may say what it stands for: "JK=6H" or "2S=8".
Card: TypeAlias = str
# A card without its suit: "7", "10", "JK".
Rank: TypeAlias = str
# A `When` rule as its data, or a part of that.
RuleData: TypeAlias = dict[str, object]
Value: TypeAlias = "bool | float | str | list[Value] | RuleData | None"
# The start screen's choices, by `Field.key`.
Options: TypeAlias = dict[str, Value]

# "new_match" opens the start screen, "resume" is its Continue, and "close_setup" goes back from it
# to the match on the table. "hint" changes no cards, and its reply has a `Hint`. "back", "next"
# and "retry" belong to lessons.
Action: TypeAlias = Literal[
    "next_round",
    "end_match",
    "play_again",
    "new_match",
    "resume",
    "close_setup",
    "uncover",
    "step",
    "undo",
    "hint",
    "back",
    "next",
    "retry",
]
# What works only while the snapshot offers it.
Offered: TypeAlias = Action | Literal["analyse", "review"]


# --- The snapshot


class Seat(TypedDict):
    name: str
    # Who decides: "human", or a bot's label such as "Hard".
    player: str
    # From the last round that ended before this one was dealt or, once it is over, from this one.
    title: str | None
    # Which of the five titles that is, from 0 (first) to 4 (last).
    tier: int | None
    # For the name tag: "+3 pts", or "2 presidencies".
    score: str
    # Low to high, with "back" for each card that the viewer may not see.
    hand: list[Card]
    # The seat's last turn on this pile, if it was not a play.
    mark: Literal["passed", "skipped"] | None
    place: int | None


class Play(TypedDict):
    seat: int | None
    cards: list[Card]


class GameEvent(TypedDict):
    # Rises by one from event to event within an epoch.
    id: int
    # "deal", "give", "discard", "play", "pass", "skip", "clear", "out", "lock", "reverse",
    # "revolution", or "brief_revolution" as one starts or ends. Any other kind only shows its text.
    kind: str
    seat: int | None
    # The cards that left the hand of `seat`: played, given, discarded, or set aside on going out.
    cards: list[Card]
    # As the viewer may hear it. An automatic pass says that it was one.
    text: str
    # With "give": the seat that gets the cards.
    to: NotRequired[int]
    # With "out".
    place: NotRequired[int]
    # With "lock".
    lock: NotRequired[str]


class Offer(TypedDict):
    """A legal play. Cards that can be read in several ways have one for each, the usual first."""

    # A rank stands for any card of that rank.
    cards: list[Rank | Card]
    # "two kings" or "run, 5 to 8: clears the pile"
    name: str


Choice = TypedDict(
    "Choice",
    {
        # The legal plays, smallest first. Every card that can be played is in one of them.
        "plays": list[Offer],
        # Whether there are too many to list, so that the page must ask for "plays".
        "more": bool,
        "pass": bool,
        # How many cards must be given or discarded (any may). Otherwise 0.
        "give": int,
        # The ranks that may be asked for. One is sent as the only card of a "play".
        "ask": list[Rank],
        # Whether this is a chance that the page lets go, with a "pass", unless it is taken up.
        "fleeting": bool,
        # For each card or rank in the hand that is in none of `plays`, why.
        "reasons": dict[Rank | Card, str],
    },
)


class Order(TypedDict):
    """How this game's cards rise."""

    ranks: list[Rank]
    suits: list[str]
    # Whether any rule reads suits.
    suited: bool


class Exchange(TypedDict):
    # The other seat of the latest handing.
    seat: int
    gave: list[Card]
    got: list[Card]


class ResultRow(TypedDict):
    seat: int
    title: str
    tier: int
    points: int
    total: int


class Result(TypedDict):
    # "You are President!" or "Otter wins the match."
    headline: str
    # Best first: by place in the round or, once the match is over, by total.
    rows: list[ResultRow]
    # Empty until the match is over.
    winners: list[int]
    # Whether the points come from the cards left in each hand.
    counts_cards: bool


class Scene(TypedDict):
    """The part of a snapshot that follows from the match alone."""

    # "Classic · Round 2 of 5"
    heading: str
    phase: Literal[
        "call",
        "ask",
        "exchange",
        "play",
        "interrupt",
        "give",
        "discard",
        "round_over",
        "match_over",
    ]
    seats: list[Seat]
    # The seats as they sit, clockwise, and whether play goes that way.
    circle: list[int]
    clockwise: bool
    order: Order
    # Like `phase`, it never shows another seat being asked in secret.
    turn: int | None
    # The last plays (up to three) on the pile, oldest first. Empty on a lead.
    pile: list[Play]
    reversed: bool
    # Whether the ranks turn again when the pile clears.
    briefly: bool
    # The suits that the pile is locked to, "hearts and spades", or "".
    lock: str
    # What just happened: the sentence of the game's last event.
    said: str
    # The cards that the viewer has given and got since last playing a card.
    exchange: Exchange | None
    # Set once the round is over.
    result: Result | None
    rounds_ended: int
    # Moves made so far. Here and in `Seek`, a secret question that was declined is not one.
    at: int


class LessonState(TypedDict):
    title: str
    # The step shown, from 0.
    step: int
    # For each step, whether its goal has ever been met.
    solved: list[bool]
    # Plain text, with a blank line between paragraphs.
    text: str
    # What to do: "Win this pile." Null for a step that is only read.
    goal: str | None
    # What to point at: "hand", "pile", "play", "pass", "seat 2", or a rank or card of the hand.
    point: list[str]
    # After "failed", the cards stay as they fell until "retry".
    status: Literal["open", "solved", "failed"]
    # Why the attempt failed, or what it showed.
    feedback: str | None
    # On the last step, the title of the lesson that "next" opens, if there is one.
    then: str | None


class Opportunity(TypedDict):
    """On a shared screen, the people who may ask to cut in, whether or not they hold the cards."""

    seats: list[int]
    # Whether a bot is next, which the page lets move, with a "step", after a moment.
    fleeting: bool


class Snapshot(Scene):
    """The synced trait `state`. It holds only what the viewer may see."""

    revision: int
    # Changes when the game jumps rather than moves on: an undo, a scrub, another game.
    epoch: int
    # What the latest change set off, oldest first and all from one round; the other fields show the
    # table after the last of them. Empty after an undo or a scrub. A new game's start with "deal".
    events: list[GameEvent]
    # Set while the start screen is up.
    setup: "Setup | None"
    # The seat drawn at the bottom: the person's, the one that `cover` waits for, or else 0.
    viewer: int
    # What is wanted now: "Your turn: beat a pair of 7s." or "Waiting for Otter."
    prompt: str
    # Set while the viewer must decide, and is not behind the cover.
    choice: Choice | None
    # On a shared screen, "Pass the screen to Heron." No hand is sent until "uncover".
    cover: str | None
    cut_in: Opportunity | None
    # The buttons that would work now.
    can: list[Offered]
    # Decisions on the whole of this line: `at < length` after scrubbing back.
    length: int
    # Seconds per shown move.
    pace: float
    reveal: bool
    autoplay: bool
    auto_pass: bool
    # What a user's bot, rule or observer raised, until the next change. Also why nothing is saved.
    error: str | None
    # Set while the table shows a lesson.
    lesson: LessonState | None


# --- The start screen


class Control(TypedDict):
    """Two may share a key: the jokers' switch in front, and their number folded away."""

    key: str
    label: str
    help: NotRequired[str]
    # The heading that it stands under among the folded house rules. Without one it is in front.
    group: NotRequired[str]


class SwitchField(Control):
    kind: Literal["switch"]
    off: Value
    on: Value


class Labelled(TypedDict):
    value: Value
    label: str


class ChoiceField(Control):
    kind: Literal["choice"]
    choices: list[Labelled]


class SeveralField(Control):
    """Any number of the choices, as a list."""

    kind: Literal["several"]
    choices: list[Labelled]


class Typed(Control):
    """Numbers if `min` and `max` are given, otherwise texts."""

    min: NotRequired[int]
    max: NotRequired[int]


class EntryField(Typed):
    kind: Literal["entry"]
    # What it means to leave it empty, which sends null.
    blank: str | None


class ListField(Typed):
    kind: Literal["list"]
    labels: list[str]


Field: TypeAlias = SwitchField | ChoiceField | SeveralField | EntryField | ListField


class Preset(TypedDict):
    """Choosing one lays `Setup.defaults` and its `options` over the choices, and sets `preset`."""

    name: str
    label: str
    blurb: str
    # The sizes of table that it is played at.
    seats: list[int]
    options: Options


class Change(TypedDict):
    """Undone by resetting `key`, or dropping `rule` from `whens`. Without, another caused it."""

    text: str
    key: NotRequired[str]
    rule: NotRequired[RuleData]


class KnownRule(TypedDict):
    label: str
    help: str
    rule: RuleData


class RulePart(TypedDict):
    label: str
    part: RuleData


class RuleMenu(TypedDict):
    # The words that lead up to it.
    before: str
    label: str
    choices: list[RulePart]
    # The label of the choice that it opens with.
    first: str


class Builder(TypedDict):
    """A rule for the list `whens` is a known one, or one part from each menu, joined."""

    known: list[KnownRule]
    menus: list[RuleMenu]


class Form(TypedDict):
    # Only those that apply.
    fields: list[Field]
    # The values that gave way to other choices, as they would be dealt.
    settled: Options
    changes: list[Change]
    builder: Builder
    # Why these choices cannot be dealt.
    refusal: str | None


class Setup(TypedDict):
    presets: list[Preset]
    defaults: Options
    # What the screen opens with: `preset`, `whens`, and a value for every field's key.
    options: Options
    form: Form
    stats: list[Labelled]
    # The unfinished match that Continue opens: "Classic, round 2 of 5".
    resume: str | None


# --- Intents: the page's messages


class Envelope(TypedDict):
    # It comes back in the reply, which every view receives.
    id: str
    # Of the snapshot that the page saw.
    revision: int


class Press(Envelope):
    type: Action | Literal["pass"]


class PlayCards(Envelope):
    """A play, the cards to give or discard, or the rank to ask for."""

    type: Literal["play"]
    cards: list[Card]


class CutIn(Envelope):
    type: Literal["cut_in"]
    seat: int


class Deal(Envelope):
    type: Literal["deal"]
    options: Options


class ChangeSetting(Envelope):
    type: Literal["set"]
    name: Literal["reveal", "autoplay", "auto_pass", "pace"]
    value: bool | float


class Seek(Envelope):
    """Go to just after `at` decisions of this line, or of another one from `Timeline.lines`."""

    type: Literal["seek"]
    at: int
    line: NotRequired[int]
    # Between two rounds: the end of the earlier one, rather than the deal of the later.
    before_deal: NotRequired[bool]


class Ask(Envelope):
    """A question that needs no more than its type. "analyse" can take a few seconds."""

    type: Literal["timeline", "code", "analyse"]


class AskRules(Envelope):
    """With `options`, the rules that the start screen would deal; otherwise those in force."""

    type: Literal["rules"]
    options: NotRequired[Options]


class AskForm(Envelope):
    """What the start screen shows for these choices."""

    type: Literal["form"]
    options: Options


class AskStandings(Envelope):
    """The last rounds (up to 20) before round `before`; without it, the latest."""

    type: Literal["standings"]
    before: NotRequired[int]
    # Count no more rounds than this, since the felt may be behind the game.
    rounds_ended: NotRequired[int]


class AskLog(Envelope):
    """One round's log; without `round`, the current one's."""

    type: Literal["log"]
    round: NotRequired[int]


class AskPlays(Envelope):
    """The smallest legal plays that hold these cards, and one for each card that can join them."""

    type: Literal["plays"]
    cards: list[Card]


class AskReview(Envelope):
    """One of the viewer's choices in the round that ended, from 0: ask in turn, up to `total`."""

    type: Literal["review"]
    index: int


class Ping(Envelope):
    """Asks only for a reply, which shows that Python is back and that earlier messages are done."""

    type: Literal["ping"]


Command: TypeAlias = Press | PlayCards | CutIn | Deal | ChangeSetting | Seek
# Questions change nothing, so they are answered whatever revision they quote.
Question: TypeAlias = Ask | AskRules | AskForm | AskStandings | AskLog | AskPlays | AskReview
Intent: TypeAlias = Command | Question | Ping


# --- Replies


class RulesSection(TypedDict):
    heading: str
    items: list[str]


class RoundStanding(TypedDict):
    """Each list is by seat."""

    round: int
    titles: list[str]
    tiers: list[int]
    points: list[int]


class Standings(TypedDict):
    # Oldest first.
    rounds: list[RoundStanding]
    totals: list[int]
    presidencies: list[int]


class LogLine(TypedDict):
    seat: int | None
    text: str


class Log(TypedDict):
    round: int
    lines: list[LogLine]


class LeftLine(TypedDict):
    line: int
    # "Left in round 2, after 31 moves"
    label: str
    length: int


class Timeline(TypedDict):
    # The value of `at` where each round of this line starts.
    rounds: list[int]
    # The lines that were left by playing on from an earlier moment.
    lines: list[LeftLine]


class Hint(TypedDict):
    # As in a "play". Empty for a pass, and null for a lesson's nudge in words.
    cards: list[Card] | None
    # The move and its reason.
    text: str


class WeighedMove(TypedDict):
    # As in a "play". Empty for a pass.
    cards: list[Card]
    points: float
    # Half of the 95% interval of `points`.
    margin: float
    president: float


class Analysis(TypedDict):
    # Best first.
    moves: list[WeighedMove]
    # How the figures were made.
    note: str


class ReviewedChoice(TypedDict):
    # "seek" to this to try again.
    at: int
    hand: list[Card]
    pile: list[Card]
    played: list[Card]
    # A move that is better beyond the noise, or null. Empty for a pass.
    better: list[Card] | None
    # The expected points lost against `better`, or 0.
    cost: float
    # The last two had no playouts.
    grade: Literal["mistake", "fine", "as Expert", "not judged"]
    text: str


class Review(TypedDict):
    total: int
    # Null if the viewer had none to make.
    choice: ReviewedChoice | None


class Answers(TypedDict):
    """The `data` of a reply, by the type of its intent."""

    rules: list[RulesSection]
    form: Form
    standings: Standings
    log: Log
    timeline: Timeline
    # Python that rebuilds the position.
    code: str
    plays: list[Offer]
    hint: Hint
    analyse: Analysis
    review: Review


class Done(TypedDict):
    id: str
    status: Literal["ok"]
    # For a question, its entry in `Answers`.
    data: NotRequired[object]


class Stale(TypedDict):
    id: str
    status: Literal["stale"]


class Refused(TypedDict):
    id: str
    status: Literal["refused"]
    reason: str


# Exactly one per intent, sent after the snapshot that it caused.
Reply: TypeAlias = Done | Stale | Refused
