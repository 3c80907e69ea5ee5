"""Prints the tables of speeds in docs/tangled.md.

Usage: cargo build --release && pip install snowdrop-adjudicators==0.1.0 && python3 benches/tangled.py
"""

import importlib
import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

PROGRAM = Path(__file__).parent.parent / "target/release/gadgetry"
TRIANGLE = "score --board k3 --state 0,1,2,2,3,2"
PEER_TRIANGLE = {
    "num_nodes": 3,
    "edges": [(0, 1, 2), (0, 2, 3), (1, 2, 2)],
    "player1_node": 1,
    "player2_node": 2,
    "player1_id": "red",
    "player2_id": "blue",
    "turn_count": 5,
    "current_player_index": 2,
}


def median_time(runs: int, work: Callable[[], Any]) -> tuple[float, Any]:
    result, times = work(), []
    for _ in range(runs):
        begun = time.perf_counter()
        work()
        times.append(time.perf_counter() - begun)
    return statistics.median(times), result


def ours(arguments: str, runs: int) -> tuple[float, Any]:
    command = [str(PROGRAM), "tangled", *arguments.split(), "--threads", "1", "--json"]
    return median_time(runs, partial(subprocess.check_output, command, stderr=subprocess.DEVNULL))


def theirs(name: str, runs: int, **settings: float) -> tuple[float, Any]:
    adjudicator = getattr(importlib.import_module("snowdrop_adjudicators"), name)()
    adjudicator.setup(epsilon=0.5, **settings)
    return median_time(runs, partial(adjudicator.adjudicate, PEER_TRIANGLE))


def compare(name: str, flags: str, peer: tuple[float, Any]) -> None:
    (seconds, output), (peer_seconds, result) = ours(f"{TRIANGLE} {flags}", 31), peer
    assert abs(json.loads(output)["score"] - result["score"]) < 0.1, "the scores differ"
    start = ours(f"{TRIANGLE} --adjudicator annealing --reads 1", 31)[0]
    times = " | ".join(f"{1000 * each:.1f}" for each in (seconds, start, peer_seconds))
    print(f"| {name} | {times} | {peer_seconds / seconds:.1f} |")


def main() -> None:
    # Before the peer loads numpy.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    print("| One triangle state | gadgetry, ms | Its start alone, ms | Peer, ms | Ratio |")
    print("|---|---|---|---|---|")
    compare("Schrödinger, 350 ns", "", theirs("SchrodingerEquationAdjudicator", 3, anneal_time=350))
    for reads in 10_000, 100_000:
        peer = theirs("SimulatedAnnealingAdjudicator", 15, num_reads=reads)
        compare(f"Annealing, {reads:,} reads", f"--adjudicator annealing --reads {reads}", peer)
    print("\n| By Schrödinger | Seconds |\n|---|---|")
    for name, arguments in [
        ("One Petersen state", "score --board petersen --state 0000010200223223223223123"),
        ("The whole prism table, 49,572 states", "states --board prism"),
        ("Solving the prism, free variant", "solve --board prism"),
    ]:
        print(f"| {name} | {ours(arguments, 5)[0]:.3f} |")


if __name__ == "__main__":
    main()
