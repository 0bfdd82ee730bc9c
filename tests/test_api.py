import os
import socket
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

import atlaspack
from atlaspack.util import parallel
from tests.support import noise, save, snapshot


def test_build_and_check_return_results_and_print_nothing(cli, capsys):
    save("art", {"go1.png": noise(4, 4), "go2.png": noise(4, 4), "go4.png": noise(4, 4)})
    settings = {"out": Path("out"), "formats": "xml", "max_size": (64, 32), "anchor": (1, 2), "scales": [1]}
    assert not atlaspack.check("art", **settings).up_to_date
    result = atlaspack.build(Path("art"), **settings)
    (atlas,) = result.atlases
    assert (atlas.name, atlas.frames, atlas.duplicates, atlas.pages) == ("atlas", 3, 2, ((4, 4),))
    assert [path.name for path in result.written] == ["atlas.png", "atlas.xml", "atlas.lock"]
    assert [warning.code for warning in result.warnings] == ["hole"]
    assert atlaspack.check("art", full=True, **settings).up_to_date
    assert atlaspack.check("art", fps=5, **settings).changes[0] == ("setting", "fps", "was 10, now 5")
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"paddin": 1}, "did you mean 'padding'"),
        ({"trim": "no"}, "true or false"),
        ({"jobs": 0}, "jobs"),
        ({"config": b"x"}, "expected paths"),
        ({"size": 99, "max_size": 9}, "larger than"),
        ({}, "art"),
    ],
)
def test_errors_are_atlas_errors(cli, settings, said):
    with pytest.raises(atlaspack.AtlasError, match=said):
        atlaspack.build("art", **settings)


# A process with a second thread must not fork, so it spawns its workers, as on Windows and macOS.
CHOOSE_THE_START = """
import os, sys, threading
if sys.argv[1] == "spawn":
    threading.Thread(target=threading.Event().wait, daemon=True).start()
"""
UNGUARDED_SCRIPT = """
import atlaspack

print("started")
sys.addaudithook(lambda event, _: event == "subprocess.Popen" and print("spawned"))
atlaspack.build("art", out="spawned", scales=[0.5], jobs=2)
"""


def run_script(folder, script, *arguments, **options):
    save(folder, {"script.py": CHOOSE_THE_START + script, "helped.py": HELPED})
    command = [sys.executable, "script.py", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120, **options)


@pytest.mark.slow
def test_a_script_needs_no_main_guard_where_processes_are_spawned(cli):
    save("art", {f"{n}x_strip30.png": noise(60, 2, n % 3) for n in range(60)})  # enough to be worth a worker
    done = run_script(".", UNGUARDED_SCRIPT, "spawn")
    started, *others = done.stdout.split()
    assert (done.returncode, started, set(others), done.stderr) == (0, "started", {"spawned"}, "")
    atlaspack.build("art", out="alone", scales=[0.5], jobs=1)
    assert snapshot("spawned") == snapshot("alone")


HELPED = """
import os, socket, time

def work(caller, dies, item):
    if os.getpid() != caller:
        open("helped", "w").close()
        if dies:
            os._exit(1)
    while not os.path.exists("helped"):  # the caller leaves some work for the helper
        time.sleep(0.01)
    return item * item, os.getpid() != caller

def fail_in_worker(caller, item):
    if work(caller, False, item)[1]:
        raise LookupError("only here")

alive = None

def die_once_helped(caller, item):
    if not work(caller, False, item)[1]:
        os._exit(9)
    with open("done", "a") as done:
        done.write("x")
    time.sleep(0.05)
    global alive
    alive = alive or socket.create_connection(("127.0.0.1", int(os.environ["PORT"])))
"""
IMPORTS = """
from functools import partial
from atlaspack.util.parallel import map_in_processes
from helped import *
"""
HELPED_SCRIPT = f"""{IMPORTS}
dies = sys.argv[2] == "dies"
outcomes = map_in_processes(partial(work, os.getpid(), dies), range(600), 2, 99)
assert [square for square, _ in outcomes] == [n * n for n in range(600)]
assert any(by_helper for _, by_helper in outcomes) != dies
"""
FAILING_SCRIPT = f"{IMPORTS}map_in_processes(partial(fail_in_worker, os.getpid()), range(600), 2, 99)"
KILLED_SCRIPT = f"""{IMPORTS}
os.getppid = lambda: 1  # as on Windows, where it never changes
map_in_processes(partial(die_once_helped, os.getpid()), range(128), 2, 99)
"""


@pytest.mark.parametrize("fate", ["lives", "dies"])
@pytest.mark.parametrize("start", ["default", "spawn"])
def test_helpers_take_work_and_the_caller_makes_up_for_one_that_dies(tmp_path, start, fate):
    done = run_script(tmp_path, HELPED_SCRIPT, start, fate)
    assert done.returncode == 0, done.stderr


def test_a_small_job_starts_no_process():
    assert set(parallel.map_in_processes(lambda _: os.getpid(), range(9), 8, 0.001)) == {os.getpid()}


def test_a_failure_on_a_thread_reaches_the_caller():
    assert parallel.map_in_threads(partial(pow, 2), range(5), 3) == [1, 2, 4, 8, 16]
    with pytest.raises(ZeroDivisionError):
        parallel.map_in_threads(lambda n: 1 / n, [3, 2, 1, 0], 3)


@pytest.mark.parametrize("start", ["default", "spawn"])
def test_an_exception_in_a_worker_reaches_the_caller_with_its_traceback(tmp_path, start):
    done = run_script(tmp_path, FAILING_SCRIPT, start)
    assert "LookupError: only here" in done.stderr
    assert "in fail_in_worker" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_a_process_with_a_file_watcher_does_not_fork(tmp_path):
    program = (
        "import watchfiles; from atlaspack.util.worker_process import can_fork; print(can_fork());"
        "events = watchfiles.watch('.', rust_timeout=1, yield_on_timeout=True); next(events);"
        "print(can_fork())"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.split() == ["True", "False"]


@pytest.mark.parametrize("start", ["default", "spawn"])
def test_a_worker_does_not_outlive_a_killed_build(tmp_path, start):
    """The worker holds a connection to the test, which the system closes when the worker ends."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        env = os.environ | {"PORT": str(server.getsockname()[1])}
        assert run_script(tmp_path, KILLED_SCRIPT, start, env=env).returncode == 9
        with server.accept()[0] as worker, suppress(ConnectionResetError):
            worker.settimeout(60)
            assert worker.recv(1) == b""
    assert len((tmp_path / "done").read_text()) < 20
