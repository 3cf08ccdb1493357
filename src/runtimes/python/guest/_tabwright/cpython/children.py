"""`subprocess` and `os.exec*`. With no processes here, a child runs in this interpreter when it is waited for."""

import contextlib
import errno
import io
import itertools
import os
import signal
import subprocess
import sys
import tempfile
import time
import types
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, NoReturn, Self

from _tabwright.cpython import threads
from _tabwright.cpython.child_state import as_new_process
from _tabwright.cpython.command import UTILITIES, find_program
from _tabwright.launch import Killed

MONITOR = 4
CHECK_CLOCK_EVERY = 2000
process_ids = itertools.count(1000)
deadlines: list[float] = []


@contextlib.contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Raises Killed in code that loops or sleeps past the limit."""
    if seconds is None:
        yield
        return
    jumps, real_sleep = itertools.count(), time.sleep

    def on_jump(*_place: object) -> None:
        if next(jumps) % CHECK_CLOCK_EVERY == 0 and time.monotonic() > min(deadlines):
            raise Killed

    def sleep(duration: float) -> None:
        real_sleep(min(duration, max(min(deadlines, default=float("inf")) - time.monotonic(), 0)))
        if deadlines and time.monotonic() >= min(deadlines):
            raise Killed

    deadlines.append(time.monotonic() + seconds)
    time.sleep = sleep
    sys.monitoring.register_callback(MONITOR, sys.monitoring.events.JUMP, on_jump)
    sys.monitoring.set_events(MONITOR, sys.monitoring.events.JUMP)
    try:
        with threads.killed_after(seconds):
            yield
    finally:
        if len(deadlines) == 1:
            sys.monitoring.set_events(MONITOR, 0)
        deadlines.pop()
        time.sleep = real_sleep


class Pipe(io.RawIOBase):
    """The parent's end of a pipe, backed by a file."""

    def __init__(self, child: "Popen", is_input: bool) -> None:
        self.child, self.is_input, self.position = child, is_input, 0
        self.file = tempfile.TemporaryFile(buffering=0)

    def readable(self) -> bool:
        return not self.is_input

    def writable(self) -> bool:
        return self.is_input

    def readinto(self, buffer: memoryview) -> int:
        self.child.wait()
        chunk = os.pread(self.file.fileno(), len(buffer), self.position)
        buffer[: len(chunk)] = chunk
        self.position += len(chunk)
        return len(chunk)

    def write(self, data: bytes) -> int:
        if self.child.returncode is not None:
            raise BrokenPipeError(errno.EPIPE, "A child gets all its input before it runs in this browser runtime")
        self.position += os.pwrite(self.file.fileno(), data, self.position)
        return len(data)

    def __del__(self) -> None:
        self.file.close()


class Popen:
    __class_getitem__ = classmethod(types.GenericAlias)

    def __init__(
        self,
        args: object,
        bufsize: int = -1,
        executable: str | None = None,
        stdin: int | IO | None = None,
        stdout: int | IO | None = None,
        stderr: int | IO | None = None,
        *,
        shell: bool = False,
        cwd: str | os.PathLike | None = None,
        env: dict[str, str] | None = None,
        **options: object,
    ) -> None:
        self._folder = str(Path(cwd or ".").resolve(strict=True))
        self._environment = {
            os.fsdecode(name): os.fsdecode(value) for name, value in (os.environ if env is None else env).items()
        }
        words = [os.fsdecode(word) for word in ([args] if isinstance(args, str | bytes | os.PathLike) else args)]
        name, *rest = ["/bin/sh", "-c", *words] if shell else words
        if "\0" in "".join([*words, *self._environment, *self._environment.values()]):
            raise ValueError("embedded null byte")
        self._program = find_program([os.fsdecode(executable or name), *rest], self._folder, self._environment)
        self._targets = [stdin, stdout, stderr]
        self._pipes = [
            Pipe(self, number == 0) if target == subprocess.PIPE else None
            for number, target in enumerate(self._targets)
        ]
        self.args, self.pid, self.returncode = args, next(process_ids), None
        self.text_mode = any(options.get(name) for name in ("text", "universal_newlines", "encoding", "errors"))

        def parents_end(pipe: Pipe) -> IO:
            buffered = (io.BufferedWriter if pipe.is_input else io.BufferedReader)(pipe)
            return (
                io.TextIOWrapper(buffered, options.get("encoding") or "utf-8", options.get("errors"))
                if self.text_mode
                else buffered
            )

        self.stdin, self.stdout, self.stderr = (pipe and parents_end(pipe) for pipe in self._pipes)
        # Its output is another child's input, which must be whole before that one runs.
        if isinstance(source := getattr(getattr(stdin, "buffer", stdin), "raw", None), Pipe):
            source.child.wait()
            source.file.seek(source.position)
            self._targets[0] = source.file

    def _descriptors(self, nowhere: IO) -> list[int | None]:
        numbers: list[int | None] = []
        for target, pipe in zip(self._targets, self._pipes, strict=True):
            if target == subprocess.STDOUT:
                numbers.append(numbers[1] or 1)
            else:
                file = pipe.file if pipe else nowhere if target == subprocess.DEVNULL else target
                numbers.append(file if file is None or isinstance(file, int) else file.fileno())
        return numbers

    def wait(self, timeout: float | None = None) -> int:
        if self.returncode is not None:
            return self.returncode
        if self.stdin and not self.stdin.closed:
            self.stdin.flush()
        with (
            open(os.devnull, "r+b") as nowhere,
            as_new_process(self._folder, self._environment, self._descriptors(nowhere)),
        ):
            try:
                with time_limit(timeout):
                    self.returncode = self._program()
            except Killed:
                self.returncode = -signal.SIGKILL
            except OSError:
                # It met something that is not imitated. Cleaning up must not run it again.
                self.returncode = 127
                raise
        if self.returncode == -signal.SIGKILL:
            raise Killed if timeout is None else subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def poll(self) -> int | None:
        is_being_fed = self.returncode is None and self.stdin and not self.stdin.closed
        return None if is_being_fed else self.wait()

    def communicate(self, input: str | bytes | None = None, timeout: float | None = None) -> tuple[object, object]:
        if self.stdin and not self.stdin.closed:
            if input:
                self.stdin.write(input)
            self.stdin.close()
        self.wait(timeout)
        return self.stdout and self.stdout.read(), self.stderr and self.stderr.read()

    def send_signal(self, number: int) -> None:
        if self.returncode is None:
            self.returncode = -number

    def terminate(self) -> None:
        self.send_signal(signal.SIGTERM)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.wait()


def system(command: str) -> int:
    return subprocess.call(command, shell=True) << 8


def execve(path: str | bytes | os.PathLike, argv: list[str], env: Mapping[str, str] | None) -> NoReturn:
    """The new program runs as a child, and this one then ends with its exit code."""
    os._exit(Popen([os.path.abspath(path), *argv[1:]], env=env).wait())


def install() -> None:
    sys.monitoring.use_tool_id(MONITOR, "tabwright")
    subprocess.Popen = Popen
    os.system, os.execve = system, execve
    os.execv = lambda path, argv: execve(path, argv, None)


def place_programs() -> None:
    """So that `shutil.which` finds them. A snapshot holds no files."""
    if not os.path.isdir("/usr/bin"):
        os.makedirs("/usr/bin")
        for name in ("python", "python3", *UTILITIES):
            Path("/usr/bin", name).touch(0o755)
