"""Intervals: their arithmetic, and how often they hold a known truth."""

from math import inf
from random import Random

import pytest

from president_widget import PresidentError, Rules, compare, simulate
from president_widget.experiments import Estimate
from president_widget.experiments.estimates import Moments, moments_of, student


@pytest.mark.parametrize(
    ("confidence", "freedom", "tabled"),
    [
        (0.95, 1, 12.706),
        (0.95, 2, 4.303),
        (0.95, 3, 3.182),
        (0.95, 9, 2.262),
        (0.95, 10**6, 1.960),
        (0.98, 11, 2.718),
    ],
)
def test_student_agrees_with_the_tables(confidence, freedom, tabled):
    assert student(confidence, freedom) == pytest.approx(tabled, abs=0.005)


def test_a_mean_has_students_interval():
    estimate = moments_of([2, 4, 4, 4, 5, 5, 7, 9]).mean()
    assert (estimate.value, estimate.margin) == pytest.approx((5, 1.7875), abs=1e-3)


def test_what_never_happened_may_still_be_possible():
    never, always = Moments(100, 0, 0).share(), Moments(100, 100, 100).share()
    assert (never.value, never.low, always.high) == (0, 0, 1)
    assert never.high == pytest.approx(0.038, abs=0.001) == 1 - always.low


def test_one_observation_claims_no_precision():
    assert moments_of([1]).mean(-2, 2) == moments_of([1]).share() == Estimate(1, -inf, inf)


def test_an_estimate_formats_and_answers_in():
    estimate = Estimate(0.5, 0.45, 0.56)
    assert f"{estimate:.0%}" == "50% (45% to 56%)"
    assert repr(estimate) == "0.500 (0.450 to 0.560)"
    assert 0.46 in estimate and 0.44 not in estimate and float(estimate) == 0.5


@pytest.mark.parametrize(
    "use",
    [lambda e: e > 0, lambda e: sorted([e, e]), lambda e: e - e, lambda e: 100 * e, round, abs],
)
def test_an_estimate_used_as_a_number_says_what_to_write(use):
    with pytest.raises(TypeError, match=r"\.value.*\.low > 0") as caught:
        use(Estimate(0.5, 0.45, 0.56))
    assert isinstance(caught.value, PresidentError)


def test_intervals_cover_a_rare_share():
    rng, covered = Random(1), 0
    for _ in range(1_000):
        covered += 0.02 in moments_of([rng.random() < 0.02 for _ in range(100)]).share()
    assert covered >= 930


@pytest.mark.slow
@pytest.mark.parametrize("matches", [20, 150])
def test_intervals_cover_the_truth_95_times_in_100(matches):
    # Equal bots have equal chances. The exchange ties a match's rounds together so closely that
    # intervals taken over rounds would cover only some 70 times in 100.
    rules, runs = Rules(rounds=8), 600
    points = firsts = gaps = 0
    for seed in range(runs):
        variants = {"classic": rules, "short": rules.replace(rounds=3, exchange=(1, 0))}
        both = compare(variants, seats="lowest", matches=matches, seed=seed, progress=False)
        points += 0 in both["classic"].points[0]
        firsts += 0.25 in both["classic"].firsts[1]
        gaps += 0 in both.differences["short"].points[2]
    assert [points / runs, firsts / runs, gaps / runs] == pytest.approx([0.95] * 3, abs=0.027)


@pytest.mark.slow
def test_the_president_stays_about_as_often_as_in_other_programs():
    # They report 45 to 57% under related rules. A President who also leads stays more often.
    scum = Rules.preset("scum").replace(rounds=5)
    assert (
        0.45 < simulate(scum, seats="lowest", matches=10_000, seed=1).president_stays.value < 0.57
    )
    assert simulate(Rules(), seats="lowest", matches=10_000, seed=1).president_stays.low > 0.57


def test_observations_that_are_all_alike_claim_no_certainty():
    alike = moments_of([2] * 100)
    assert alike.mean(-2, 2) == Estimate(2, pytest.approx(2 - 4 * 0.038, abs=0.002), 2)
    assert 0 < alike.mean().margin < alike.mean(cases=5).margin < alike.mean(cases=1).margin == inf
    assert Moments(100, 100, 100).share(cases=5).low < 0.5


def test_intervals_cover_a_mean_that_a_rare_loss_pulls_down():
    rng, covered = Random(1), 0
    for _ in range(1_000):
        points = [-2 if rng.random() < 0.01 else 2 for _ in range(100)]
        covered += 1.96 in moments_of(points).mean(-2, 2)
    assert covered >= 930
