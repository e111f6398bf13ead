"""A tournament on a local Dask cluster."""

import pytest
from dask.distributed import Client, LocalCluster
from joblib import parallel_config

from tests.tournaments.support import RANDOM, folder_of, play, rounds_of


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_result(tmp_path):
    entries = [folder_of(tmp_path, ada=RANDOM, bo="def bot("), lambda view: view.legal_moves[0]]
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as client, parallel_config(backend="dask"):
        together = play(entries, jobs=None)
        tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert all(tasks.values())
    assert rounds_of(together) == rounds_of(play(entries))
