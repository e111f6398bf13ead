"""Dalmuti's deck. Each rank has a colour and an emblem, from the crown down to the turnip."""

from math import tau

from .pen import GOLD, ID_PREFIX, OWN_INK, Face, beads, disc, line, paint, shape, use

# By card: its colour, its emblem's outline, and the lines on it. An emblem is about 36 across.
_EMBLEMS = {
    "1": (  # A crown.
        "#6b2fa0",
        "M-14 7-18-10l10 7 8-14 8 14 10-7-4 17zM-14 9h28v5h-28z",
        "M0 1h0M-8 3h0M8 3h0",
    ),
    "2": (  # A key.
        "#b3152b",
        "M-2-1A9 9 0 1 1 2-1V8h8v4H6v2h4v4H-2z",
        "M0-13l3 3-3 3-3-3z",
    ),
    "3": (  # A tower.
        "#24509e",
        "M-13-16h6v5h4v-5h6v5h4v-5h6v9L9-4l2 20H4V9C4 3-4 3-4 9v7h-7l2-20-4-3z",
        "M0-5v4",
    ),
    "4": (  # A shield.
        "#0f7050",
        "M0-17q7 5 14 4C15 4 10 13 0 19-10 13-15 4-14-13q7 1 14-4",
        "M-9 1 0-7l9 8M-6 8l6-6 6 6",
    ),
    "5": (  # A goblet.
        "#a81e6c",
        "M-12-16h24C12-4 8 1 2 3v8l8 6h-20l8-6V3C-8 1-12-4-12-16",
        "M-8-11H8M0-5h0",
    ),
    "6": (  # A book.
        "#0b6d85",
        "M-1-8q-8-6-17-3V11q9-3 17 3zM1-8q8-6 17-3V11Q9 8 1 14z",
        "M-14-5q5-1 9 1m-9 6q5-1 9 1M14-5Q9-6 5-4m9 6Q9 1 5 3",
    ),
    "7": (  # A ship.
        "#b84a0c",
        "M-18 8h36q-3 9-10 9H-9q-6 0-9-9M1-19Q14-9 15 5H1zM-2-13V5h-13z",
        "M-7 12.5h0m7 0h0m7 0h0",
    ),
    "8": (  # An anvil.
        "#3d4460",
        "M-20-8h13v-3h25v5Q6-4 6 3q0 5 8 7v4h-25v-4q8-2 8-7 0-3-5-3-8 0-12-8",
        "M-3-6H8",
    ),
    "9": (  # A jug.
        "#8f3a2e",
        "M-12-16H6q-3 4-1 7C20-12 20 6 10 8Q9 14 5 17H-7C-17 8-13-2-7-7q1-5-5-9",
        "M9-4c5-1 5 6 2 7zM-8 5l3-2 4 3 3-3 3 2",
    ),
    "10": (  # A fish.
        "#1a6bb8",
        "M-19 0q6-9 15-9l7-5v7q4 2 7 5l8-7q-3 9 0 18l-8-7Q6 6 2 7v6L-4 9q-9 0-15-9",
        "M-12-2h0M-7-5q3 5 0 10",
    ),
    "11": (  # An ear of wheat.
        "#806008",
        "M0-20q6 6 0 13-6-7 0-13M-1 19V-6H1V19z"
        + "".join(f"M0 {y}q10 0 10-10Q0 {y - 9} 0 {y}q0-9-10-10 0 10 10 10" for y in (-3, 5, 13)),
        "",
    ),
    "12": (  # A turnip.
        "#4a701c",
        "M0-5C16-7 16 11 4 14L0 20l-3-6C-16 11-16-7 0-5"
        "M0-6q-13-1-13-10 8 0 10 6-3-7 3-10 6 3 3 10 2-6 10-6Q13-7 0-6",
        "M-7 3h4M2 8h3",
    ),
    "JESTER": (  # A fool's cap.
        "#1a1d2e",
        "M-12 8Q-11-4-17 1C-17-11-8-10-4-3Q-5-15 4-17 2-10 4-3C8-10 17-11 17 1Q11-4 12 8z"
        "M-13 10h26v4h-26zM-17 2a2.5 2.5 0 1 0 .1 0M17 2a2.5 2.5 0 1 0 .1 0"
        "M7-19a2.5 2.5 0 1 0 .1 0",
        "M0 1l2 2-2 2-2-2z",
    ),
}
# The indices that the standard deck lacks.
_INDICES = {
    "1": "M9.5 11l4.5-3V27M9 27H19",
    "11": "M6 10l3-2V27M15.5 10l3-2V27",
    "12": "M4.5 9.7 7 8V27M13 12c0-5.5 8.5-5.5 8.5 .5 0 5-7.5 9-8.5 14.5h8.5",
    "JESTER": "M13.5 8l2 7 6 2.5-6 2.5-2 7-2-7-6-2.5 6-2.5z",
}

SHAPES = {
    "medal": use("panel")
    + disc(50, 70, 24.5, OWN_INK)
    + line("M50 47.5a22.5 22.5 0 1 0 .1 0", GOLD, 0.8),
    "scroll": line(
        "M60 34C58 22 44 26 40 20c-3-6 6-9 7-3M60 34c2-12 16-8 20-14 3-6-6-9-7-3", "#d2a232", 1.2
    )
    + shape("M60 11q6 7 0 15-6-8 0-15", OWN_INK),
    **{f"i{card}": line(path, OWN_INK, 3.3) for card, path in _INDICES.items()},
    **{
        f"e{card}": shape(outline) + (line(lines, OWN_INK, 2) if lines else "")
        for card, (_, outline, lines) in _EMBLEMS.items()
    },
}


def _face(card: str) -> Face:
    # The beads around the medal count the deck's cards of this rank.
    copies = 2 if card == "JESTER" else int(card)
    ring = beads("M50 41.5a28.5 28.5 0 1 1-2 .1", OWN_INK, 4.4, round(tau * 28.5 / copies, 1))
    emblem = f'<use href="#{ID_PREFIX}e{card}" x="50" y="70" fill="{GOLD}"/>'
    index = use(f"i{card}") + use(f"e{card}", "matrix(.46 0 0 .46 13.5 40)")
    return Face(use("medal") + ring + emblem, index + use("scroll"))


FACES = {card: _face(card) for card in _EMBLEMS}
PAINTS = {card: paint(colour, colour) for card, (colour, _, _) in _EMBLEMS.items()}
