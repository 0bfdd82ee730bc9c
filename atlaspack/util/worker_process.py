"""One worker process, and the two pipes through which it is asked for chunks of work and answers.

It keeps nothing that it has sent, so the results are in memory once. It ends when it finds its pipes closed,
so on any system it outlives a killed build only until it has finished its chunk.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any, Self

from atlaspack import lazy

if sys.platform == "linux":
    import fcntl

_PIPE_BYTES = 1 << 20


class WorkerGone(Exception):
    """It was killed, or could not start."""


def can_fork() -> bool:
    """A fork starts at once, where a new Python takes as long as a small build's whole decoding.

    But macOS's system libraries do not survive a fork, and nor does a lock that another thread holds. Threads
    that Python does not know of count too, such as a file watcher's.
    """
    try:
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1
    except OSError:
        return False


class WorkerProcess:
    def __init__(
        self,
        function: Callable[[Any], Any],
        chunks: Sequence[Sequence[Any]],
        forking: bool,
        earlier: Sequence["WorkerProcess"],
    ) -> None:
        self.is_ready = False
        self._unsent_task = None if forking else (function, chunks)
        worker_reads, we_write = os.pipe()
        we_read, worker_writes = os.pipe()
        self._requests, self._answers = os.fdopen(we_write, "wb", buffering=0), os.fdopen(we_read, "rb")
        try:
            _widen(worker_writes)
            if forking:
                unused = [pipe for other in (*earlier, self) for pipe in (other._requests, other._answers)]
                self._stop = _fork(function, chunks, worker_reads, worker_writes, unused)
            else:
                self._stop = _spawn(worker_reads, worker_writes)
        except BaseException:
            self._requests.close()
            self._answers.close()
            raise
        finally:
            os.close(worker_reads)
            os.close(worker_writes)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._requests.close()
        self._answers.close()

    def kill(self) -> None:
        stop, self._stop = self._stop, lambda: None
        stop()

    def wait_until_ready(self) -> None:
        if self._unsent_task:
            self._send(self._unsent_task)
        self.answer()
        self.is_ready = True

    def ask(self, chunk_number: int) -> None:
        self._send(chunk_number)

    def answer(self) -> list[Any]:
        """The outcomes of the oldest chunk that was asked for. Raises what the function raised."""
        with _gone_if_closed():
            answer: list[Any] | BaseException = pickle.load(self._answers)
        if isinstance(answer, BaseException):
            raise answer
        return answer

    def _send(self, message: object) -> None:
        unsent = memoryview(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
        with _gone_if_closed():
            while unsent:
                unsent = unsent[self._requests.write(unsent) :]


@contextmanager
def _gone_if_closed() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError, ValueError, pickle.UnpicklingError):
        raise WorkerGone from None


def _widen(pipe: int) -> None:
    """With room for a whole answer, the worker need not wait while we are busy."""
    if sys.platform == "linux":
        with suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


def _fork(
    function: Callable[[Any], Any], chunks: Sequence[Any], reads: int, writes: int, unused: list[Any]
) -> Callable[[], None]:
    """Returns the function that stops it."""
    if sys.platform != "linux":
        raise OSError("only Linux forks")
    # Ctrl-C is held back over the fork: a worker that met it early would run on into the caller's code.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        pid = os.fork()
        if pid == 0:
            try:
                for pipe in unused:
                    pipe.close()
                _serve(function, chunks, os.fdopen(reads, "rb"), os.fdopen(writes, "wb"))
            finally:
                os._exit(0)  # this is a copy of the caller, and must not run on into its code
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def stop() -> None:
        with suppress(ChildProcessError, ProcessLookupError):  # the caller may ignore SIGCHLD
            if os.waitpid(pid, os.WNOHANG)[0] == 0:
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)

    return stop


def _spawn(reads: int, writes: int) -> Callable[[], None]:
    """Returns the function that stops it."""
    # In a frozen or embedded program, sys.executable would start that program again.
    if getattr(sys, "frozen", False) or not os.path.basename(sys.executable or "").lower().startswith("py"):
        raise OSError("there is no Python to start")
    process = lazy.subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=reads,
        stdout=writes,
        stderr=lazy.subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(path or os.getcwd() for path in sys.path)},
        creationflags=getattr(lazy.subprocess, "CREATE_NO_WINDOW", 0),
    )

    def stop() -> None:
        process.kill()
        process.wait()

    return stop


def _serve(
    function: Callable[[Any], Any], chunks: Sequence[Any], requests: IO[bytes], answers: IO[bytes]
) -> None:
    def send(answer: object) -> None:
        pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
        answers.flush()

    send([])
    while True:
        try:
            chunk = chunks[pickle.load(requests)]
        except EOFError:
            return
        try:
            send([function(item) for item in chunk])
        except Exception as error:
            error.add_note(f"In a worker process:\n{lazy.traceback.format_exc()}")
            send(error)


if __name__ == "__main__":
    with open(os.dup(1), "wb") as own_stdout:
        os.dup2(2, 1)  # a stray print must not land among the answers
        task_function, task_chunks = pickle.load(sys.stdin.buffer)
        _serve(task_function, task_chunks, sys.stdin.buffer, own_stdout)
