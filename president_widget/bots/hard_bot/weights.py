"""What Hard cares about, and how much. `tools/training/tune_hard.py` finds the numbers."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Each weight multiplies a chance or a fraction, so 100 is 100 points when it is certain."""

    # A group in hand: the burden of having to shed it, less what its rank makes up for.
    single: int = -116
    single_height: int = 33
    single_top: int = 82
    single_control: int = 85
    pair: int = -104
    pair_height: int = 71
    pair_top: int = 111
    pair_control: int = 52
    triple: int = -80
    triple_height: int = 115
    triple_top: int = 18
    triple_control: int = 42
    bomb: int = 67
    clearer: int = 16
    wild: int = 36
    # Winning the pile, and what that lets the hand shed.
    lead: int = 17
    lead_for_weakest: int = 40
    lead_in_danger: int = 67
    run_out: int = 201
    nearly_out: int = 60
    retake: int = 40
    retake_and_run: int = 72
    # Leading.
    lead_high: int = -84
    lead_many: int = 12
    lead_unbeaten: int = -12
    lead_retake: int = 37
    # Rivals who could go out on the play.
    lets_out: int = -36
    lets_next_out: int = -24
    outnumbers: int = 3
    skip: int = 42
    split: int = 21
    # Passing.
    wait: int = 61
    wait_long_hand: int = 10
    wait_behind: int = -26
    wait_in_danger: int = -16
    wait_for_owner: int = -44
    wait_as_last: int = -107
    wait_heads_up: int = 7
    wait_on_set: int = -12
    wait_for_good: int = -19
    wait_as_president: int = -10
    wait_nearly_out: int = -26
    # Holding ranks on which one may not go out.
    forbidden: int = -126
    # The exchange.
    gift_height: int = -18
    gift_pair: int = -46
    # The rest count only where the hand is split. A run or a poker hand that it holds:
    run: int = 0
    run_height: int = 0
    run_control: int = 0
    run_size: int = 0
    poker: int = 0
    poker_control: int = 0
    # Playing.
    high_suit: int = 0
    answer_shape: int = 0
    shed_in_danger: int = 0


# For games of sets alone.
WEIGHTS = Weights()
# Where the hand is split.
SPLITTING_WEIGHTS = Weights(
    single=-129,
    single_height=70,
    single_top=86,
    single_control=104,
    pair=-82,
    pair_height=19,
    pair_top=85,
    pair_control=114,
    triple=-63,
    triple_height=80,
    triple_top=-1,
    triple_control=91,
    bomb=67,
    clearer=41,
    wild=99,
    lead=46,
    lead_for_weakest=56,
    lead_in_danger=58,
    run_out=157,
    nearly_out=35,
    retake=44,
    retake_and_run=98,
    lead_high=-65,
    lead_many=35,
    lead_unbeaten=21,
    lead_retake=55,
    lets_out=-41,
    lets_next_out=14,
    outnumbers=-11,
    skip=42,
    split=-19,
    wait=88,
    wait_long_hand=-62,
    wait_behind=-6,
    wait_in_danger=-40,
    wait_for_owner=-86,
    wait_as_last=-88,
    wait_heads_up=31,
    wait_on_set=23,
    wait_for_good=-16,
    wait_as_president=-10,
    wait_nearly_out=21,
    forbidden=-69,
    gift_height=-18,
    gift_pair=-46,
    run=-105,
    run_height=44,
    run_control=61,
    run_size=7,
    poker=-160,
    poker_control=86,
    high_suit=-14,
    answer_shape=4,
    shed_in_danger=120,
)
# The same, where the first seat out ends the round and every card left counts.
RACING_WEIGHTS = Weights(
    single=-110,
    single_height=73,
    single_top=84,
    single_control=105,
    pair=-90,
    pair_height=16,
    pair_top=85,
    pair_control=128,
    triple=-63,
    triple_height=69,
    triple_top=12,
    triple_control=96,
    bomb=57,
    clearer=54,
    wild=99,
    lead=46,
    lead_for_weakest=72,
    lead_in_danger=77,
    run_out=171,
    nearly_out=13,
    retake=49,
    retake_and_run=103,
    lead_high=-75,
    lead_many=32,
    lead_unbeaten=32,
    lead_retake=70,
    lets_out=-51,
    lets_next_out=-4,
    outnumbers=-15,
    skip=40,
    split=-17,
    wait=73,
    wait_long_hand=-44,
    wait_behind=-8,
    wait_in_danger=-31,
    wait_for_owner=-103,
    wait_as_last=-102,
    wait_heads_up=41,
    wait_on_set=1,
    wait_for_good=-9,
    wait_as_president=-13,
    wait_nearly_out=16,
    forbidden=-83,
    gift_height=-22,
    gift_pair=-64,
    run=-98,
    run_height=43,
    run_control=67,
    run_size=14,
    poker=-166,
    poker_control=102,
    high_suit=-23,
    answer_shape=4,
    shed_in_danger=132,
)
TUNING = WEIGHTS, SPLITTING_WEIGHTS, RACING_WEIGHTS

# How often Easy moves at random.
WHIM = 0.5
