"""Rows to train on, and the encoder that turns a model of them into a bot."""

import json

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest

from president_widget import Game, PresidentError, Rules, bots, simulate
from president_widget.experiments import Encoder, decisions, env
from tests.tournaments.support import play


def simulated(rules):
    return simulate(rules, seats="lowest", matches=2, seed=1, engine="python")


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["classic", "daifugo", "dalmuti", "big-two"])
def test_a_model_of_the_rows_plays_the_very_games(preset):
    rules = Rules.preset(preset).replace(rounds=2)
    result = simulated(rules)
    rows = result.decisions_table()
    learnt = {
        row.observation.tobytes() + row.action_mask.tobytes(): row.action
        for row in rows.itertuples()
    }

    def policy(seen):
        return learnt[seen["observation"].tobytes() + seen["action_mask"].tobytes()]

    game, bot = result.game(1), Encoder(rules).bot(policy)
    again = Game(rules, seed=game.seed)
    for _ in range(2):
        again.play_out(lambda view: bot(view) if view.legal_moves[1:] else view.legal_moves[0])
        if not again.winners:
            again.next_round()
    assert again.history == game.history
    assert all(row.action_mask[row.action] for row in rows.itertuples())


def test_a_row_is_a_choice_with_its_outcome():
    result = simulated(Rules(rounds=1))
    rows, game = result.decisions_table(rounds=1), result.game(0)
    choices = [n for n in range(len(game.history)) if len(game.at(n).legal_moves) > 1]
    assert list(rows.decision) == choices and set(rows.bot) == {"lowest"}
    row = rows.iloc[5]
    _, seat, move = game.history[row.decision]
    assert (row.seat, row.move) == (seat, str(move))
    assert (row.place, row.points) == (game.places[seat], game.scores[seat])
    seen = Encoder().encode(game.at(row.decision).view(seat))
    assert np.array_equal(row.observation, seen["observation"])
    assert Encoder().actions == env().actions and len(row.observation) == Encoder().features


def test_playouts_give_only_the_moves_of_their_bots():
    game = Game(seed=1)
    for _ in range(20):
        game.step(bots.lowest)
    assert simulated(game).decisions_table().decision.min() >= 20


@pytest.mark.slow
def test_a_tournament_gives_no_rows_for_the_referees_moves():
    def leads_only(view):
        return None if view.pile else view.legal_moves[0]

    result = play([leads_only, "lowest"])
    rows = result.decisions_table()
    own = rows[rows.bot == "leads_only"]
    assert len(own) and not any(result.game(r.game).at(r.decision).pile for r in own.itertuples())
    assert all(result.seating(row.game)[row.seat] == row.bot for row in rows.itertuples())


def test_parquet_holds_the_same_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(decisions, "_ROWS_AT_A_TIME", 50)
    result, path = simulated(Rules(rounds=1)), tmp_path / "rows.parquet"
    result.write_decisions(path)
    pd.testing.assert_frame_equal(pd.read_parquet(path), result.decisions_table())
    about = json.loads(pq.read_schema(path).metadata[b"president_widget"])
    assert (about["format"], about["actions"]) == (1, list(Encoder().actions))
    assert pq.read_metadata(path).num_row_groups > 1


def test_the_encoder_refuses_what_is_no_view():
    with pytest.raises(PresidentError, match="must be a View"):
        Encoder().encode(Game())
