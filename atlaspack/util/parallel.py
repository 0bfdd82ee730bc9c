"""An ordered map over all cores, in threads or in worker processes.

multiprocessing is not used: where it spawns, it runs the caller's script again, and its pool costs a tenth
of a small build. Here the caller works through the items itself, and each worker process takes some of them
once it has started. So a worker that starts late, or is killed, only makes the work slower.
"""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

from atlaspack.util import worker_process
from atlaspack.util.progress import SILENT, Progress
from atlaspack.util.worker_process import WorkerGone, WorkerProcess

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_MOST_CHUNKS = 128
# A worker is only started for this many seconds of work.
_WORTH_A_FORK = 0.015
_WORTH_A_SPAWN = 0.25
_MOST_PYTHON_THREADS = 3  # more only queue for the interpreter's lock
_BYTES_A_WORKER = 6 << 20  # before it has any work
_SPARE_BYTES = 72 << 20  # any machine has this much to give


def affordable_workers(workers: int, bytes_held: int, bytes_each: int) -> int:
    """Limits the workers, so that they add little to the memory that the work needs anyway."""
    return min(workers, 1 + max(bytes_held // 6, _SPARE_BYTES) // (_BYTES_A_WORKER + bytes_each))


def map_in_threads(
    function: Callable[[Item], Outcome], items: Sequence[Item], workers: int, progress: Progress = SILENT
) -> list[Outcome]:
    """For work that releases the interpreter's lock. The calling thread takes its share."""
    queue = _Queue(len(items))

    def work(reporting: Progress = SILENT) -> None:
        while (number := queue.take()) is not None:
            queue.done[number] = function(items[number])
            reporting.advance(len(queue.done), len(items))

    with queue:
        for _ in range(min(workers, len(items)) - 1):
            queue.start_thread(work)
        work(progress)
    return [queue.done[number] for number in range(len(items))]


def map_in_processes(
    function: Callable[[Item], Outcome],
    items: Sequence[Item],
    workers: int,
    seconds: float,
    progress: Progress = SILENT,
    *,
    suits_threads: bool = False,
    receive: Callable[[Outcome], Outcome] = lambda outcome: outcome,
) -> list[Outcome]:
    """`seconds` is a guess at the whole work on one core. It only decides how many workers start.

    Work that `suits_threads` goes to a few threads where no process is worth starting. `receive` runs in this
    process on each outcome as it arrives, in no fixed order.
    """
    size = -(-len(items) // _MOST_CHUNKS) or 1
    chunks = [items[start : start + size] for start in range(0, len(items), size)]
    forking = worker_process.can_fork()
    count = min(workers, len(chunks), int(seconds / (_WORTH_A_FORK if forking else _WORTH_A_SPAWN)))
    if suits_threads and count < 2 and seconds > 2 * _WORTH_A_FORK:
        threads = min(workers, _MOST_PYTHON_THREADS)
        return map_in_threads(lambda item: receive(function(item)), items, threads, progress)
    queue = _Queue(len(chunks))

    def work_on(number: int) -> None:
        queue.done[number] = [receive(function(item)) for item in chunks[number]]
        progress.advance(len(queue.done), len(chunks))

    with queue, ExitStack() as running:
        processes: list[WorkerProcess] = []
        with suppress(OSError):  # the system allows no more processes: go on with those that started
            for _ in range(count - 1):
                processes.append(running.enter_context(WorkerProcess(function, chunks, forking, processes)))
        for process in processes:  # only now, because a process with threads must not fork
            queue.start_thread(_feed, process, queue, receive, 2 * count)
        while (number := queue.take()) is not None:
            work_on(number)
        for process in processes:
            if not process.is_ready:
                process.kill()
        queue.join()
    for number in range(len(chunks)):
        if number not in queue.done:  # its worker was killed
            work_on(number)
    return [outcome for number in range(len(chunks)) for outcome in queue.done[number]]


class _Queue:
    """The numbers of the tasks that wait, shared by threads. The first exception in one of them stops all."""

    def __init__(self, count: int) -> None:
        self.waiting = deque(range(count))
        self.done: dict[int, Any] = {}
        self._threads: list[threading.Thread] = []
        self._failures: list[BaseException] = []

    def take(self) -> int | None:
        try:
            return self.waiting.popleft()
        except IndexError:
            return None

    def start_thread(self, function: Callable[..., None], *arguments: object) -> None:
        def run() -> None:
            try:
                function(*arguments)
            except BaseException as failure:
                self._failures.append(failure)
                self.waiting.clear()

        with suppress(RuntimeError):  # the system allows no more threads
            thread = threading.Thread(target=run, daemon=True)
            thread.start()
            self._threads.append(thread)

    def join(self) -> None:
        for thread in self._threads:
            thread.join()

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, *_: object) -> None:
        self.waiting.clear()
        self.join()
        if self._failures and kind is None:
            raise self._failures[0]


def _feed(process: WorkerProcess, queue: _Queue, receive: Callable[[Any], Any], plenty: int) -> None:
    """While `plenty` of chunks wait, the worker is asked for one ahead, so that it never waits for us."""
    asked: deque[int] = deque()
    with suppress(WorkerGone):
        process.wait_until_ready()
        while True:
            while len(asked) < (2 if len(queue.waiting) > plenty else 1):
                if (number := queue.take()) is None:
                    break
                asked.append(number)
                process.ask(number)
            if not asked:
                return
            queue.done[asked.popleft()] = [receive(outcome) for outcome in process.answer()]
