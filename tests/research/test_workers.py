import json
import subprocess
import sys

import psutil
import pytest

SCORE = [sys.executable, "-m", "otp_referee", "score", "--json"]


@pytest.fixture
def stories(table, tales):
    told = tales["en"]
    return table([{"sentences": [one, other]} for one in told for other in told[:4]])


def test_processes_give_the_scores_of_one(command, referee, stories):
    done = referee("score", stories, "--json", "--workers", 2)
    assert (done.returncode, done.stdout) == (0, command("score", stories, "--json").out)
    assert "Warning" not in done.stderr


def test_a_cluster_gives_the_same_scores_though_a_worker_is_killed(command, stories):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, **local) as cluster:
        address = cluster.scheduler_address
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
        worker += ["--nthreads", "1", "--host", "127.0.0.1", "--no-dashboard"]
        workers = [psutil.Popen(worker, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            cluster.wait_for_workers(2, timeout=120)
            arguments = [*SCORE, stories, "--scheduler", address]
            with subprocess.Popen(arguments, stdout=subprocess.PIPE) as scoring:
                lines = [scoring.stdout.readline()]
                workers[0].kill()
                lines += scoring.stdout
        finally:
            for each in workers:
                if each.poll() is None:
                    each.kill()
                each.wait()
    assert scoring.returncode == 0
    assert list(map(json.loads, lines)) == command("score", stories, "--json").records


def test_an_unknown_device_is_refused(referee):
    done = referee("score", "--device", "abacus", stdin="The fox stole a hen.")
    assert (done.returncode, "unknown device" in done.stderr) == (2, True)
