"""An ordered map over all cores.

multiprocessing is not used: where it spawns, it runs the caller's script again, and its pool costs a
tenth of a small build. Here the caller and its helpers draw chunk numbers from one pipe, so a helper that
starts late just takes fewer. Each helper writes to an unnamed file. Whatever a helper fails to deliver,
the caller does itself, so the result never depends on the helpers.
"""

import mmap
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import IO, Any, NamedTuple, TypeVar

from atlaspack.util.progress import SILENT, Progress

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_MOST_CHUNKS = 250  # a chunk's number is one byte, which a pipe hands out whole
# A helper is only started for this many seconds of work.
_WORTH_A_FORK = 0.015
_WORTH_A_SPAWN = 0.25
_MOST_THREADS = 3  # more only queue for the interpreter's lock


class _Helper(NamedTuple):
    results: pickle.Unpickler
    count_ready: Callable[[], int]  # how many more chunks can be loaded without waiting
    wait: Callable[[], object]  # until all that is left can be loaded


def default_workers() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def can_fork() -> bool:
    # macOS's system libraries do not survive a fork, and nor do locks that other threads hold.
    return sys.platform == "linux" and threading.active_count() == 1


def map_in_processes(
    function: Callable[[Item], Outcome],
    items: Sequence[Item],
    jobs: int,
    seconds: float,
    progress: Progress = SILENT,
    suits_threads: bool = False,
) -> list[Outcome]:
    """`seconds` is a guess at the whole work on one core. It only decides how many helpers start.

    Work that `suits_threads` goes to a few of them where no process is worth starting.
    """
    size = -(-len(items) // _MOST_CHUNKS) or 1
    chunks = [items[start : start + size] for start in range(0, len(items), size)]
    forking = can_fork()
    workers = min(jobs, len(chunks), int(seconds / (_WORTH_A_FORK if forking else _WORTH_A_SPAWN)))
    if suits_threads and workers < 2 and seconds > 2 * _WORTH_A_FORK:
        return map_in_threads(function, items, min(jobs, _MOST_THREADS), progress)
    done: dict[int, list[Outcome]] = {}
    with ExitStack() as stack:
        tickets, feed = os.pipe()
        stack.callback(os.close, tickets)
        os.write(feed, bytes(range(len(chunks))))
        os.close(feed)
        helpers = []
        with suppress(OSError):  # no more processes, or no temporary folder: go on with those that started
            for _ in range(workers - 1):
                helpers.append((_fork if forking else _spawn)(function, chunks, tickets, stack))
        for number in _draw(tickets):
            done[number] = [function(item) for item in chunks[number]]
            # Loading results takes time too. Done now, it is shared out; left to the end, it is not.
            for helper in helpers:
                done.update(helper.results.load() for _ in range(helper.count_ready()))
            progress.advance(number + 1, len(chunks))
        for helper in helpers:
            if len(done) < len(chunks):
                done.update(_collect(helper))
    for number, chunk in enumerate(chunks):
        if number not in done:
            done[number] = [function(item) for item in chunk]
    return [outcome for number in range(len(chunks)) for outcome in done[number]]


def map_in_threads(
    function: Callable[[Item], Outcome], items: Sequence[Item], jobs: int, progress: Progress = SILENT
) -> list[Outcome]:
    """For work that lets go of the interpreter's lock. The calling thread takes its share."""
    waiting = list(enumerate(items))[::-1]
    done: dict[int, Outcome] = {}
    failures: list[BaseException] = []

    def work(reporting: Progress) -> None:
        while not failures:
            try:
                index, item = waiting.pop()
            except IndexError:
                return
            try:
                done[index] = function(item)
                reporting.advance(len(done), len(items))
            except BaseException as failure:
                failures.append(failure)

    threads = []
    try:
        with suppress(RuntimeError):  # the system has no more threads
            for _ in range(min(jobs, len(items)) - 1):
                thread = threading.Thread(target=work, args=(SILENT,), daemon=True)
                thread.start()
                threads.append(thread)
        work(progress)
    finally:
        waiting.clear()
        for thread in threads:
            thread.join()
    if failures:
        raise failures[0]
    return [done[index] for index in range(len(items))]


def _draw(tickets: int) -> Iterator[int]:
    while ticket := os.read(tickets, 1):
        yield ticket[0]


def _serve(
    function: Callable[[Any], Any], chunks: Sequence[Any], tickets: int, results: IO[bytes]
) -> Iterator[None]:
    """Yields when a chunk's results are in the file."""
    caller = os.getppid()
    # One pickler for all chunks, so that an object that several outcomes share is sent once.
    pickler = pickle.Pickler(results, pickle.HIGHEST_PROTOCOL)
    for number in _draw(tickets):
        if os.getppid() != caller:
            return
        pickler.dump((number, [function(item) for item in chunks[number]]))
        results.flush()
        yield


def _collect(helper: _Helper) -> Iterator[tuple[int, Any]]:
    helper.wait()
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield helper.results.load()


def _fork(function: Callable[[Any], Any], chunks: Sequence[Any], tickets: int, stack: ExitStack) -> _Helper:
    if sys.platform != "linux" or not hasattr(os, "memfd_create"):
        return _spawn(function, chunks, tickets, stack)
    results = stack.enter_context(os.fdopen(os.memfd_create("atlaspack"), "wb"))
    # Opened again, the file has a position of its own, and can be read while it is written.
    reading = stack.enter_context(open(f"/proc/self/fd/{results.fileno()}", "rb"))  # noqa: SIM115
    finished = stack.enter_context(mmap.mmap(-1, 1))  # shared with the helper: its count of chunks
    loaded = 0

    def count_ready() -> int:
        nonlocal loaded
        before, loaded = loaded, finished[0]
        return loaded - before

    # Ctrl-C is held back over the fork: a helper that met it early would run on into the caller's code.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        pid = os.fork()
        if pid == 0:
            try:
                for _ in _serve(function, chunks, tickets, results):
                    finished[0] += 1
            finally:
                os._exit(0)

        def stop() -> None:
            with suppress(ChildProcessError, ProcessLookupError):
                if os.waitpid(pid, os.WNOHANG)[0] == 0:
                    os.kill(pid, signal.SIGKILL)
                    os.waitpid(pid, 0)

        def wait() -> None:
            with suppress(ChildProcessError):  # a caller that ignores SIGCHLD has it reaped already
                os.waitpid(pid, 0)

        stack.callback(stop)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return _Helper(pickle.Unpickler(reading), count_ready, wait)


def _spawn(function: Callable[[Any], Any], chunks: Sequence[Any], tickets: int, stack: ExitStack) -> _Helper:
    import subprocess
    import tempfile

    # In a frozen or embedded program, sys.executable would start that program again.
    if getattr(sys, "frozen", False) or not os.path.basename(sys.executable or "").lower().startswith("py"):
        raise OSError("no Python to start")
    results = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115 (the stack closes it)
    pickle.dump((function, chunks), results, pickle.HIGHEST_PROTOCOL)
    start = results.tell()
    results.flush()
    os.lseek(results.fileno(), 0, os.SEEK_SET)
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=tickets,
        stdout=results,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(path or os.getcwd() for path in sys.path)},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    stack.callback(process.wait)
    stack.callback(process.kill)

    def wait() -> None:
        process.wait()
        results.seek(start)

    return _Helper(pickle.Unpickler(results), lambda: 0, wait)


def _serve_spawned() -> None:
    """Standard output is the helper's file, which begins with its task."""
    with open(os.dup(1), "r+b") as results:
        os.dup2(2, 1)  # a stray print must not land among the results
        function, chunks = pickle.load(results)
        results.seek(0, os.SEEK_END)
        for _ in _serve(function, chunks, 0, results):
            pass


if __name__ == "__main__":
    _serve_spawned()
