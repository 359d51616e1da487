import pytest

from stages.runtime import launch, parallel


@pytest.mark.parametrize(
    ("cores", "gigabytes", "workers"), [(2, 64, 2), (16, 64, 16), (16, 8, 3), (16, 1, 1)]
)
def test_cores_or_memory_bound_the_workers(cores, gigabytes, workers, monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: cores)
    monkeypatch.setattr(parallel, "memory", lambda: gigabytes * 2**30)
    assert parallel.worker_count(40, gigabytes=2) == workers


@pytest.mark.parametrize(("cores", "threads"), [(2, [1] * 6), (16, [4, 4, 4, 1, 1, 1])])
def test_six_runs_share_many_cores_by_their_work(cores, threads, monkeypatch):
    monkeypatch.setattr(launch, "cores", lambda: cores)
    assert launch.threads([2000] * 3 + [640] * 3, min(6, cores + 1)) == threads


@pytest.mark.parametrize(
    ("cores", "costs", "workers"),
    [(2, [2200, 640], 1), (2, [900, 900], 2), (8, [2200, 640], 2), (2, [2200, 640] * 3, 3)],
)
def test_units_take_turns_only_where_a_core_would_idle_for_long(cores, costs, workers, monkeypatch):
    monkeypatch.setattr(launch, "cores", lambda: cores)
    assert launch.fastest_workers(costs, min(len(costs), cores + 1)) == workers
