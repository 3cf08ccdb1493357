"""`signal.alarm` and `setitimer`, by a thread that `threading` does not list. A sleep is not cut short by one."""

import _thread
import math
import signal
from time import monotonic


class Timer:
    def __init__(self, seconds: float, interval: float) -> None:
        self.due, self.interval = monotonic() + seconds, interval
        self.stopped = _thread.allocate_lock()
        self.stopped.acquire()
        _thread.start_new_thread(self.ring, ())

    def ring(self) -> None:
        while not self.stopped.acquire(timeout=max(self.due - monotonic(), 0)):
            self.due = monotonic() + self.interval
            # With no handler it would end the process, so it must not pass unseen.
            is_handled = signal.getsignal(signal.SIGALRM) != signal.SIG_DFL
            _thread.interrupt_main(signal.SIGALRM if is_handled else signal.SIGINT)
            if not self.interval:
                return


timers: list[Timer] = []


def getitimer(which: int) -> tuple[float, float]:
    if which != signal.ITIMER_REAL:
        raise OSError("Only ITIMER_REAL is available in this browser runtime")
    return next(((max(each.due - monotonic(), 0.0), each.interval) for each in timers), (0.0, 0.0))


def setitimer(which: int, seconds: float, interval: float = 0.0) -> tuple[float, float]:
    before = getitimer(which)
    while timers:
        timers.pop().stopped.release()
    if seconds:
        timers.append(Timer(seconds, interval))
    return before


def install() -> None:
    signal.getitimer, signal.setitimer = getitimer, setitimer
    signal.alarm = lambda seconds: math.ceil(setitimer(signal.ITIMER_REAL, seconds)[0])
