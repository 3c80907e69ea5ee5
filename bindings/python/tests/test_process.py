"""The package inside a process: threads, Ctrl-C, and the command."""

import json
import pathlib
import signal
import subprocess
import sys
import threading

import pytest

import gadgetry

COMMAND = pathlib.Path(sys.executable).with_name("gadgetry")

# None of these would end in a day.
ENDLESS = {
    "game": "gadgetry.solve(board)",
    "audit of a hard game": "gadgetry.audit(lambda cnf: board, budget=1e5, timeout=1e5)",
    "built-in audit": "gadgetry.audit('hex', budget=1e5)",
    "own rules": "gadgetry.solve(board.position())",
    "audit of own rules": "gadgetry.audit(lambda cnf: board.position(), budget=1e5, timeout=1e5)",
    "tangled": "gadgetry.tangled.score('k3', '0,1,2,2,3,2', adjudicator='annealing', reads=10**9)",
}


@pytest.mark.parametrize("job", ENDLESS.values(), ids=ENDLESS.keys())
def test_another_thread_runs_during_a_search_and_ctrl_c_ends_it(job):
    script = f"""
import os, signal, threading, gadgetry
signal.signal(signal.SIGINT, signal.default_int_handler)
board = gadgetry.generate("hex-board", 11)[0].game()
try:
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    {job}
except KeyboardInterrupt:
    print(gadgetry.solve("exists x: x").answer)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert done.stdout == "True\n", done.stderr


def test_a_search_can_run_on_another_thread():
    answers = []
    thread = threading.Thread(target=lambda: answers.append(gadgetry.verify("exists x: x").answer))
    thread.start()
    thread.join()
    assert answers == [True]


def run(*words):
    return subprocess.run([COMMAND, *words], capture_output=True, text=True, timeout=120)


def test_the_command_has_its_exit_codes():
    assert run("--version").stdout == f"gadgetry {gadgetry.__version__}\n"
    assert [run("solve", "-e", text).returncode for text in ["exists x: x", "forall x: x", "(("]] == [10, 20, 2]


def test_the_command_can_run_itself_as_a_solver(tmp_path):
    (tmp_path / "gadgetry.py").write_text("raise SystemExit(1)")
    assert run("generate", "qparity", "--size", "2", "-o", "suite").returncode == 0
    done = run("bench", "suite", "--json")
    assert done.returncode == 0 and json.loads(done.stdout)["solved"] == 2


def test_the_command_ends_on_ctrl_c():
    gadgetry.generate("hex-board", 11)[0].game().write("board.json")
    with subprocess.Popen([COMMAND, "solve", "board.json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(2)
        process.send_signal(signal.SIGINT)
        assert b"interrupted" in process.communicate(timeout=60)[0]
