"""Each of these must pass both in the sandbox and on CPython."""

import asyncio
import contextvars
import io
import os
import queue
import signal
import sqlite3
import subprocess
import sys
import threading
import time
import weakref
from concurrent import futures

import pytest


def run_all(*targets):
    threads = [threading.Thread(target=target) for target in targets]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def elsewhere(function, *args):
    with futures.ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *args).result()


def test_a_thread_lives_from_start_to_its_end():
    go = threading.Event()
    thread = threading.Thread(target=go.wait, name="waiter")
    thread.start()
    thread.join(0.01)
    assert thread.is_alive() and thread in threading.enumerate() and thread.ident in sys._current_frames()
    go.set()
    thread.join()
    assert not thread.is_alive() and thread not in threading.enumerate()


def test_each_thread_has_its_own_identity_locals_and_context():
    local, variable, seen = threading.local(), contextvars.ContextVar("variable", default="unset"), []
    local.value = "main"
    variable.set("main")
    barrier = threading.Barrier(3)

    def work():
        before = getattr(local, "value", "unset"), variable.get()
        local.value = threading.current_thread().name
        variable.set(local.value)
        barrier.wait()
        seen.append((threading.get_ident(), before, local.value == variable.get() == threading.current_thread().name))

    run_all(work, work, work)
    assert len({threading.get_ident(), *(ident for ident, *_ in seen)}) == 4
    assert [rest for _, *rest in seen] == [[("unset", "unset"), True]] * 3
    assert (local.value, variable.get()) == ("main", "main")


def test_locals_are_freed_with_their_thread():
    local, references = threading.local(), []

    def work():
        local.value = io.StringIO()
        references.append(weakref.ref(local.value))

    run_all(work)
    assert references[0]() is None


@pytest.mark.parametrize("kind", ["Lock", "RLock", "Semaphore", "Condition"])
def test_a_lock_keeps_others_out(kind):
    make = getattr(threading, kind)
    lock, total = make(), [0]

    def add():
        with lock:
            before = total[0]
            time.sleep(0.001)
            total[0] = before + 1

    run_all(*[add] * 10)
    assert total == [10]
    with lock:
        assert not elsewhere(lambda: lock.acquire(timeout=0.01))


def test_a_thread_can_be_stopped_between_reading_and_writing():
    counts, added = {}, [0, 0]
    barrier = threading.Barrier(2)

    def add(who):
        barrier.wait()
        for _ in range(30_000):
            counts["n"] = counts.get("n", 0) + len(str(who))
            added[who] += 1

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        while counts.get("n", 0) == sum(added):
            run_all(lambda: add(0), lambda: add(1))
    finally:
        sys.setswitchinterval(interval)
    assert counts["n"] < sum(added)


def test_threads_interleave_at_files(tmp_path):
    path, rounds = tmp_path / "log", 0
    path.touch()

    def add():
        for _ in range(20):
            path.write_text(path.read_text() + "x")

    while len(path.read_text()) == 80 * rounds:
        run_all(add, add, add, add)
        rounds += 1
    assert len(path.read_text()) < 80 * rounds


def test_a_busy_wait_ends():
    flags = []

    def answer():
        while not flags:
            pass
        flags.append("answered")

    thread = threading.Thread(target=answer)
    thread.start()
    flags.append("asked")
    while thread.is_alive():
        pass
    assert flags == ["asked", "answered"]


def test_threads_share_a_file(tmp_path):
    with open(tmp_path / "lines", "wb", buffering=16) as file:
        run_all(*[lambda: [file.write(b"a whole line of text\n") for _ in range(50)]] * 4)
    assert (tmp_path / "lines").read_bytes() == b"a whole line of text\n" * 200


def test_each_thread_gets_its_own_system_error(tmp_path):
    def error_of(function):
        return {type(pytest.raises(OSError, function).value) for _ in range(50)}

    with futures.ThreadPoolExecutor(2) as pool:
        errors = list(pool.map(error_of, [tmp_path.mkdir, (tmp_path / "none").rmdir]))
    assert errors == [{FileExistsError}, {FileNotFoundError}]


@pytest.mark.parametrize("make", [lambda: queue.Queue(2), queue.SimpleQueue])
def test_a_queue_feeds_a_consumer(make):
    items, received = make(), []
    run_all(lambda: received.extend(iter(items.get, None)), lambda: [items.put(n) for n in [*range(20), None]])
    assert received == list(range(20))
    started = time.monotonic()
    with pytest.raises(queue.Empty):
        items.get(timeout=0.02)
    assert time.monotonic() - started >= 0.019


def test_timers_fire_unless_cancelled():
    fired = queue.Queue()
    cancelled = threading.Timer(60, fired.put, ["cancelled"])
    cancelled.start()
    threading.Timer(0.01, fired.put, ["fired"]).start()
    assert fired.get() == "fired"
    cancelled.cancel()
    cancelled.join()
    assert fired.empty()


def test_an_executor():
    go = threading.Event()
    with futures.ThreadPoolExecutor(3) as pool:
        assert list(pool.map(abs, range(-50, 0))) == list(range(50, 0, -1))
        slow, failing = pool.submit(go.wait), pool.submit(int, "x")
        assert futures.wait([slow, failing], return_when=futures.FIRST_COMPLETED) == ({failing}, {slow})
        with pytest.raises(TimeoutError):
            slow.result(0.01)
        completed = futures.as_completed([slow, failing])
        assert isinstance(next(completed).exception(), ValueError)
        go.set()
        assert next(completed).result() is True


def test_hundreds_of_threads_wait_at_once():
    barrier, places = threading.Barrier(200), []
    run_all(*[lambda: places.append(barrier.wait())] * 200)
    assert sorted(places) == list(range(200))


def test_an_error_in_a_thread_goes_to_the_hook(monkeypatch):
    seen = []
    monkeypatch.setattr(threading, "excepthook", lambda args: seen.append(args.exc_type))
    run_all(lambda: 1 / 0)
    assert seen == [ZeroDivisionError]


def test_only_the_main_thread_sets_signal_handlers():
    with pytest.raises(ValueError, match="main thread"):
        elsewhere(signal.signal, signal.SIGINT, signal.SIG_IGN)


def test_asyncio_hands_work_to_threads_and_takes_it_back():
    def work(loop):
        with pytest.raises(RuntimeError):
            asyncio.get_running_loop()
        return asyncio.run(asyncio.sleep(0, "own")), asyncio.run_coroutine_threadsafe(
            asyncio.sleep(0, 2), loop
        ).result()

    async def main():
        loop, barrier = asyncio.get_running_loop(), threading.Barrier(2)
        places = await asyncio.gather(asyncio.to_thread(barrier.wait), loop.run_in_executor(None, barrier.wait))
        return sorted(places), await asyncio.to_thread(work, loop)

    assert asyncio.run(main()) == ([0, 1], ("own", 2))


def test_sqlite_checks_the_thread():
    strict, shared = sqlite3.connect(":memory:"), sqlite3.connect(":memory:", check_same_thread=False)
    for attempt in (strict.cursor().fetchall, strict.commit, strict.close):
        with pytest.raises(sqlite3.ProgrammingError, match=f"created in thread id {threading.get_ident()} and"):
            elsewhere(attempt)
    assert elsewhere(shared.execute, "select 1").fetchone() == (1,)
    strict.close()
    shared.close()


def test_sqlite_waits_for_another_threads_transaction(tmp_path):
    def insert():
        database = sqlite3.connect(tmp_path / "db", timeout=30)
        with database:
            database.execute("create table if not exists t(n)")
            database.execute("insert into t values(1)")
            time.sleep(0.005)
        (count,) = database.execute("select count(*) from t").fetchone()
        database.close()
        return count

    run_all(insert, insert, insert)
    assert insert() == 4


def python(program, **options):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, **options)


def test_a_program_ends_after_its_threads_but_not_its_daemons():
    program = (
        "import atexit, concurrent.futures, threading\n"
        "atexit.register(print, 'exit')\n"
        "threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
        "(pool := concurrent.futures.ThreadPoolExecutor()).submit(int)\n"
        "threading.Thread(target=lambda: (threading.main_thread().join(), print('late'))).start()\n"
        "print(threading.current_thread().name, threading.active_count())"
    )
    before = threading.enumerate()
    with futures.ThreadPoolExecutor(2) as pool:
        assert [child.stdout for child in pool.map(python, [program] * 2)] == ["MainThread 4\nlate\nexit\n"] * 2
        assert python(program).stdout == "MainThread 4\nlate\nexit\n"
        assert pool.submit(abs, -1).result() == 1
    assert threading.enumerate() == before


def test_a_childs_daemon_ends_with_it(tmp_path):
    program = (
        "import os, threading, time\n"
        "def work(sleep=time.sleep, make=os.mkdir, path=os.path.abspath('late')): sleep(0.2); make(path)\n"
        "threading.Thread(target=work, daemon=True).start()\n"
        "os._exit(0)"
    )
    python(program, cwd=tmp_path)
    time.sleep(0.25)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "target", ["threading.Event().wait", "lambda: threading.Event().wait(600)", "lambda: [0 for _ in iter(int, 1)]"]
)
def test_a_child_that_waits_for_its_thread_times_out(target):
    with pytest.raises(subprocess.TimeoutExpired):
        python(f"import threading; threading.Thread(target={target}).start()", timeout=0.1)


def test_an_alarm_stops_a_loop_unless_it_is_cancelled():
    def ring(*_args):
        raise TimeoutError

    before = signal.signal(signal.SIGALRM, ring)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.01)
        with pytest.raises(TimeoutError):
            while True:
                pass
        assert [signal.alarm(100), signal.alarm(0), signal.getitimer(signal.ITIMER_REAL)] == [0, 100, (0, 0)]
    finally:
        signal.signal(signal.SIGALRM, before)
    assert (os.geteuid(), threading.get_native_id()) == (os.getuid(), threading.current_thread().native_id)
