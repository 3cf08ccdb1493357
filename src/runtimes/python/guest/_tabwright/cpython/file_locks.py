"""`fcntl.flock`, which Pyodide grants to everyone. A lock belongs to a descriptor, and ends when that is closed."""

import errno
import fcntl
import os
import time

# For each inode, the mode in which each descriptor holds it.
holders: dict[int, dict[int, int]] = {}


def is_open_on(descriptor: int, inode: int) -> bool:
    try:
        return os.fstat(descriptor).st_ino == inode
    except OSError:
        return False


def flock(file: object, operation: int) -> None:
    descriptor = file if isinstance(file, int) else file.fileno()
    inode, mode = os.fstat(descriptor).st_ino, operation & ~fcntl.LOCK_NB
    held = holders.setdefault(inode, {})
    held.pop(descriptor, None)
    if mode == fcntl.LOCK_UN:
        return
    while any(fcntl.LOCK_EX in (mode, its) and is_open_on(other, inode) for other, its in list(held.items())):
        if operation & fcntl.LOCK_NB:
            raise BlockingIOError(errno.EAGAIN, os.strerror(errno.EAGAIN))
        time.sleep(0.001)
    for other in [each for each in held if not is_open_on(each, inode)]:
        del held[other]
    held[descriptor] = mode


def install() -> None:
    fcntl.flock = flock
