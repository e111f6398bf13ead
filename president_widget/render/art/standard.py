"""The standard deck, its two jokers, and the back of every card."""

from .pen import (
    BLUE,
    CREAM,
    GOLD,
    ID_PREFIX,
    INK,
    NAVY,
    OWN_INK,
    RED,
    SKIN,
    WHITE,
    Face,
    beads,
    disc,
    line,
    mirrored,
    outlined,
    paint,
    shape,
    use,
)

SUIT_MARK = "$"
# By suit or joker: the ink, and the colour of the robes.
PAINTS = {
    "C": paint(INK, "#1d7a5c"),
    "D": paint(RED, "#dd6420"),
    "H": paint(RED, RED),
    "S": paint(INK, BLUE),
    "JK": paint(INK, BLUE),
    "RJ": paint(RED, "#dd6420"),
}


def _pip(x: float, y: float, scale: float = 1, suit: str = SUIT_MARK) -> str:
    if scale == 1:
        return f'<use href="#{ID_PREFIX}{suit}" x="{x}" y="{y}"/>'
    return use(suit, f"matrix({scale} 0 0 {scale} {x} {y})")


# Pips are centred on the origin, about 17 wide and 20 high.
_PIPS = {
    "C": "M-1 2.6A4.4 4.4 0 1 1-2.8-2.3A4.4 4.4 0 1 1 2.8-2.3A4.4 4.4 0 1 1 1 2.6"
    "Q1 7 3.5 9.5h-7Q-1 7-1 2.6",
    "D": "M0-10.5Q3.5-5 8 0Q3.5 5 0 10.5Q-3.5 5-8 0Q-3.5-5 0-10.5",
    "H": "M0 9.5C-3 4.5-8.7 1-8.7-4C-8.7-10-1.5-11 0-5C1.5-11 8.7-10 8.7-4C8.7 1 3 4.5 0 9.5",
    "S": "M0-10C3-5.5 8.5-3 8.5 2C8.5 7 3 8 .8 3.6Q1 7 3.5 9.5h-7Q-1 7-.8 3.6"
    "C-3 8-8.5 7-8.5 2C-8.5-3-3-5.5 0-10",
}

# Indices are pen strokes that stay left of x = 24, the strip that a tight fan leaves in view.
_INDICES = {
    "3": "M8 8h11l-6 7.5c9-.5 8.5 11.5 0 11.5q-4 0-5.5-2.5",
    "4": "M17 27V8L6.5 22H20.5",
    "5": "M18.5 8H9.5l-1 8.5c5-3.5 11-1 11 4.5c0 7-9 7.5-12 3.5",
    "6": "M17 8C10 8 7.5 14 7.5 21a6 6 0 1 0 0-.1",
    "7": "M7.5 8h12Q13 16 11.5 27",
    "8": "M13.5 16.5c-7 0-7-8.7 0-8.7s7 8.7 0 8.7c-8 0-8 10.7 0 10.7s8-10.7 0-10.7",
    "9": "M10 27c7 0 9.5-6 9.5-13a6 6 0 1 0 0 .1",
    "10": "M5 9.7 7.5 8V27M13 13c0-7 8.5-7 8.5 0v9c0 7-8.5 7-8.5 0z",
    "J": "M13 8h7M17.5 8V21.5c0 7.5-10 7.5-10 .5",
    "Q": "M7 14.5c0-9 12.5-9 12.5 0v6c0 9-12.5 9-12.5 0zM14 21.5l7 7",
    "K": "M8 8V27M19 8 8 20M12.5 16 20 27",
    "A": "M6.5 27 13.5 8l7 19M9 21.5h9",
    "2": "M8 12c1-6 11-5.5 11 1c0 5-9 8-11 14H19.5",
}

# Per rank, the pips that are repeated upside down, and those that are drawn once.
_Points = list[tuple[int, int]]
_CORNERS = [(35, 25), (65, 25)]
_SIDES = [(35, 70), (65, 70)]
_FOUR_ROWS = [*_CORNERS, (35, 55), (65, 55)]
_LAYOUTS: dict[str, tuple[_Points, _Points]] = {
    "2": ([(50, 25)], []),
    "3": ([(50, 25)], [(50, 70)]),
    "4": (_CORNERS, []),
    "5": (_CORNERS, [(50, 70)]),
    "6": (_CORNERS, _SIDES),
    "7": (_CORNERS, [*_SIDES, (50, 48)]),
    "8": ([*_CORNERS, (50, 48)], _SIDES),
    "9": (_FOUR_ROWS, [(50, 70)]),
    "10": ([*_FOUR_ROWS, (50, 40)], []),
}

_HEAD = (
    shape("M49 44v9q6 5 12 0V42", SKIN)
    + shape("M44 24H64V37c0 7-6 12-11 12s-9-6-9-13z", SKIN)
    + shape("M45.8 33q2.5-2.4 5 0-2.5 1.6-5 0M55.5 33q3-2.6 6 0-3 1.8-6 0", WHITE)
    + line("M47.8 32.7h0m10 0h0", width=2)
    + line("M62 30q-3.5-2.4-7-.3M45.5 30q3-2 6 0 1 3-1.3 9 1.5 1.3 3.8 .3")
    + f'<path d="M49.7 43.3q1.7-1.5 3-.6 1.5-.9 3.3 .6-3.2 2.8-6.3 0" fill="{RED}"'
    ' stroke="none"/>'
)
_SHOULDERS = (
    shape("M6 70V62c6-8 22-8 36-13H66c10 3 23 3 28 10V70")
    + shape("M6 70V62q4-4 11-6 6 5 6 14M94 70V59q-4-4-11-6-5 7-5 17", NAVY)
    + line("M23 70q0-8-5.5-13M78 70q0-9 5-16", GOLD, 1.6)
    + beads("M10 64l7-5M15 65l4-1M90 61l-7-5M90 66l-9-5M82 66h0", WHITE, 1.5, 4)
)
# A hand that holds the figure's emblem, and the belt that hides the seam between the two ends.
_WAIST = (
    shape("M28 56q4-2 7 0 2 4 0 8-4 2-7 0-2-4 0-8", SKIN)
    + line("M28 58.5h4m-4 3h4")
    + shape("M6 68H94v4H6z", GOLD)
    + beads("M10 70H91", RED, 1.8, 4)
)

_KING = outlined(
    use("shoulders"),
    shape("M46 50 48 70H60L63 50", GOLD),
    line("M48 60l6 4 7-4M48 64l6 4 7-4", RED, 1.3),
    shape("M42 47 35 52q7 7 7 18h7q0-13-7-23M66 47l8 4q-8 8-8 19H59q0-13 7-23", WHITE),
    beads("M41 53q4 7 4.5 14M68 53q-5 7-5.5 14", INK, 1.5, 5),
    shape("M43 24c-3 8-1 13-4 17s3 9 7 5H63c5 5 12 0 8-5s-2-10-5-17", "#e4e6ee"),
    line("M42.5 32q0 7-1.5 11 1 2 3 0M66 29q0 9 3 14-1 3-4 0"),
    use("head"),
    shape("M44 37c-1 10 3 17 9 22 7-4 12-12 11-22q-2 7-7 7-4 4-8 0-4-1-5-7", "#e4e6ee"),
    shape("M52.5 40.5q-4-1-7 4 5 1 7-2.5 3 3.5 8.5 2.5-4-5-8.5-4", WHITE),
    line("M48 47q0 4 2 6M53 48v7M58 47q0 4-2 6"),
    shape("M44 21C41 9 67 9 65 21"),
    shape("M43 23 39 13l9 6 6-8 6 8 10-6-4 10z", GOLD),
    shape("M42.5 22q12-2 24 0v4.5q-12-2-24 0z", GOLD),
    beads("M45.5 23.8q9-1.3 19 0", RED, 2.2, 4.5),
    line("M39 12.5h0M54 10.5h0M70 12.5h0", RED, 3),
    shape("M29 51V17l2.5-7 2.5 7V51", "#dde6f2"),
    line("M31.5 18V50"),
    shape("M24 53q-1-5 3-3h9q4-2 3 3H33V67H30V53z", GOLD),
    use("waist"),
)
_QUEEN = outlined(
    shape("M44 21C36 30 39 42 35 52H76C70 42 74 29 65 21", NAVY),
    use("shoulders"),
    shape("M41 50 48 70H61L68 50", GOLD),
    line("M49 62l11 6M60 62 49 68", RED, 1.2),
    shape("M42 49q0 14 12.5 14T68 49z", WHITE),
    shape("M46 49q1 10 8.5 10T64 49", SKIN),
    beads("M39 53l6 15M70 53l-6 15", WHITE, 2, 3),
    shape("M44 23c-6 8-1 13-3 18s0 9 4 9 4-4 3-7H62c-2 5 2 9 6 7s1-7 1-11 2-10-4-16", "#d98a2b"),
    use("head"),
    shape("M43 34V23H65l1 15Q62 27 53 25.5 46 27 43 34", "#d98a2b"),
    line("M47 38.5h0M59 38.5h0", "#f8bdb0", 4),
    beads("M49.5 52q5 5 11.5 0", RED, 1.8, 2.2),
    shape("M44 24 41 15q5 5 7.5-2 3 6 6-2 3 8 6 2 2.5 7 7.5 2l-3 9q-10-3-21 0", GOLD),
    beads("M46.5 21q8-2 17 0", RED, 2, 4),
    line("M41 14h0M48.5 12h0M54.5 10h0M60.5 12h0M68 14h0", BLUE, 2.4),
    line("M31 67Q33 50 32 30", "#1d7a5c", 1.4),
    shape("M32 49q-6-2-5-9 5 2 5 9 0-7 6-9 0 7-6 9", "#3c9d6b"),
    shape("M30 25c-3-6 7-6 4 0 6-3 8 6 2 5 3 5-4 7-4 2 0 5-7 3-4-2-5 1-3-8 2-5", RED),
    disc(32, 28, 1.8, GOLD),
    use("waist"),
)
_JACK = outlined(
    use("shoulders"),
    shape("M43 50 45 70H64L66 50", NAVY),
    beads("M54.5 60V70", GOLD, 2.2, 3.5),
    shape("M43 49 38 51l3 19h6M66 49l5 2-3 19H62", GOLD),
    shape("M43 24c-3 7-1 10-3 15s4 8 7 4H62c4 6 12 2 8-4s-1-9-4-15", GOLD),
    line("M42.5 33q0 6-1 10M66 31q0 7 2 12"),
    use("head"),
    shape("M47 48q7 5 15-1l4 4-5 7-6.5-4-6.5 4-5-7z", WHITE),
    shape("M57 17C58 8 68 7 74 11q-3 1-2 3-4 0-4 3-5-1-7 4", WHITE),
    shape("M43 24C33 19 43 11 54 13s23 8 12 12"),
    line("M45 22q-2-4 1-7M52 21q-1-4 1-7M59 21q1-3 0-6", GOLD, 1),
    shape("M42.5 22.5q12-3 24 .5v4.5q-12-3.5-24-1z", NAVY),
    beads("M45.5 24q9-1.5 19 .8", GOLD, 1.6, 3.6),
    shape("M30.5 22h2V68h-2z", "#a9692c"),
    shape("M31.5 9l2.5 8-1.5 4q3 0 5-3 3 6 0 12-2-3-5-3h-2l-4-3 4-3L29 17z", "#dde6f2"),
    shape("M30 30h3l1.5 7h-6z", RED),
    use("waist"),
)
# The panel behind a court steps around both indices.
_PANEL = (
    '<path d="M28 6H90q4 0 4 4V86q0 3-3 3H78q-3 0-3 3v39q0 3-3 3H10q-4 0-4-4V54q0-3 3-3H22q3 0 3-3'
    f'V9q0-3 3-3" fill="{CREAM}" stroke="#c9a655" stroke-width=".7"/>'
)

_BELLS = "M26 55h0M70 24h0M75 49h0M26 97h0M74 97h0M32 113h0M68 113h0M50 121h0"
_JESTER = outlined(
    shape("M40 81 26 96l14 2H60l14-2L60 81", OWN_INK),
    shape("M42 84 32 112l12-10 6-14 6 14 12 10L58 84"),
    shape("M50 86l-6 16 6 18 6-18z", GOLD),
    shape("M35 60c-5 2-4 10 1 10 1 10 8 17 14 17s13-7 14-17c5 0 6-8 1-10", SKIN),
    shape("M42 52C40 34 46 20 62 17q5 0 7 5C56 22 57 38 59 52", GOLD),
    shape("M35 60C36 46 28 44 26 53 22 32 47 30 50 56"),
    shape("M65 60C64 46 72 42 75 48 77 28 53 32 50 56", OWN_INK),
    shape("M34 57q16-7 32 0v5q-16-7-32 0z", GOLD),
    beads("M38 58q12-4 25 0", RED, 2, 4.9),
    line("M40 72h0M60 72h0", "#f8b0a4", 5.5),
    line("M40.5 67q3-4 6 0M53.5 67q3-4 6 0M48 72q2 2 4 0", width=1.1),
    shape("M42 75q8 3 16 0-2 7-8 7t-8-7", RED),
    shape("M43.5 76q6.5 2 13 0l-1 2q-5.5 2-11 0z", WHITE),
    line(_BELLS, width=5.6),
    line(_BELLS, GOLD, 4.4),
)
_STAR = "M13.5 5l6 18L4 12H23L7.5 23"
_JOKER_WORD = line(
    "M15.5 28v6c0 4-5.5 4-5.5 0M10 44c0-4 7-4 7 0v2c0 4-7 4-7 0zM10.5 53v8m6-8-6 5m2.5-2 4 5"
    "M16.5 65h-6v8h6m-6-4h5M10.5 85V77c8-1 8 5 1 4.5l5 3.5",
    OWN_INK,
    2,
)

# The red joker's star is on a disc, so that colour alone need not tell the two apart.
_RED_STAR = disc(13.5, 14.5, 10.5, RED) + shape("M13.5 6l5 15.4L5.4 12H21.6L8.5 21.4", WHITE)

_CROWN = shape("M-10 4-13-7l7.5 5L0-11l5.5 9L13-7 10 4zM-10 5.5h20V8h-20z", GOLD)
# The left halves of two mirrored ornaments.
_FILIGREE = line(
    "M50 49C42 60 29 66 29 77c0 11 15 12 18 1 1-7-9-9-10-3 0 4 5 4 5 1M50 79Q43 67 50 58"
    "M46 67q-3-4-6-1M50 110c-7 8-22 8-22 0 0-6 9-6 9-1q-1 3-4 1M50 113q-4 5 0 10",
    "#d2a232",
    1.2,
)
_LATTICE = line(
    "".join(
        f"M{10 + max(shift, 0)} {10 - min(shift, 0)}l{run} {run}"
        for shift in range(-110, 80, 10)
        for run in [min(80 - shift, 80, 120 + shift)]
    ),
    "#5573bd",
    0.7,
)
_ACE_OF_SPADES = (
    _pip(50, 72, 3.1, "S") + mirrored("filigree") + outlined(use("crown", "translate(50 29)"))
)
_BACK = (
    f'<rect x="4" y="4" width="92" height="132" rx="4" fill="{NAVY}"/>'
    + mirrored("lattice")
    + f'<g stroke="{GOLD}">'
    + line("M10 10H90V130H10z")
    + shape("M50 28Q60 56 84 70 60 84 50 112 40 84 16 70 40 56 50 28", NAVY)
    + disc(50, 70, 19, "#a3182b")
    + "</g>"
    + use("crown", "translate(50 70)")
)

SHAPES = {
    "paper": '<rect x=".4" y=".4" width="99.2" height="139.2" rx="7" fill="#fffefa"'
    ' stroke="#908e86" stroke-width=".8"/>',
    **{suit: shape(path, OWN_INK) for suit, path in _PIPS.items()},
    **{f"i{suit}": _pip(13.5, 40, 0.9, suit) for suit in _PIPS},
    "crown": _CROWN,
    "filigree": _FILIGREE,
    "lattice": _LATTICE,
    "head": _HEAD,
    "shoulders": _SHOULDERS,
    "waist": _WAIST,
    "panel": _PANEL,
    "J": _JACK,
    "Q": _QUEEN,
    "K": _KING,
    "joker": _JESTER,
    "word": _JOKER_WORD,
    "back": _BACK,
    **{f"i{rank}": line(path, OWN_INK, 3.3) for rank, path in _INDICES.items()},
}


def _index(rank: str) -> str:
    return use(f"i{rank}") + use(f"i{SUIT_MARK}")


def _pips(points: _Points) -> str:
    return "".join(_pip(x, y) for x, y in points)


# By card, or by rank with `SUIT_MARK` in place of the suit.
FACES = {
    **{
        rank + SUIT_MARK: Face(_pips(once), _index(rank) + _pips(ends))
        for rank, (ends, once) in _LAYOUTS.items()
    },
    **{
        rank + SUIT_MARK: Face(use("panel"), _index(rank) + use(rank) + _pip(82, 19))
        for rank in "JQK"
    },
    "A" + SUIT_MARK: Face(_pip(50, 70, 2.4), _index("A")),
    "AS": Face(_ACE_OF_SPADES, _index("A")),
    "JK": Face(use("joker"), shape(_STAR, INK) + use("word")),
    "RJ": Face(use("joker"), _RED_STAR + use("word")),
    "back": Face(use("back"), ""),
}
