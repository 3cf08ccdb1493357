"""What Linux tells a process about itself, and Pyodide leaves out."""

import os
import threading
import time


def install() -> None:
    os.geteuid, os.getegid = os.getuid, os.getgid
    os.getgroups = lambda: [os.getgid()]
    os.sched_getaffinity = lambda _process: {0}
    os.getrandom = lambda size, flags=0: os.urandom(size)
    threading.get_native_id = threading.get_ident
    threading.Thread.native_id = threading.Thread.ident
    # All threads share one of the browser's.
    time.thread_time, time.thread_time_ns = time.process_time, time.process_time_ns
