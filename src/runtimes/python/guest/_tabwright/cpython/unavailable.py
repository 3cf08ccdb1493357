"""What a browser cannot do fails at once, with the kind of error that CPython would raise, and says why."""

import errno
import locale
import os
import socket
import sys
import types
from collections.abc import Callable
from typing import NoReturn

HERE = "in this browser runtime"
LOOPBACK = {None, "", "localhost", "127.0.0.1", "0.0.0.0", socket.gethostname()}
MISSING_MODULES = {"tkinter", "_tkinter", "turtle", "curses", "_curses", "_multiprocessing", "dbm", "venv"}
# They stay absent, since code asks `hasattr` before it uses them.
MISSING_FROM_OS = {"link", "mkfifo", "mknod", "openpty", "forkpty", "pipe2", "posix_spawn", "nice", "seteuid"}


def refusing(make_error: Callable[[], Exception]) -> Callable[..., NoReturn]:
    def refuse(*_args: object, **_options: object) -> NoReturn:
        __tracebackhide__ = True
        raise make_error()

    return refuse


def gethostbyname(host: str | None) -> str:
    if host in LOOPBACK:
        return "127.0.0.1"
    if str(host).replace(".", "").isdigit():
        return str(host)
    raise socket.gaierror(socket.EAI_AGAIN, f"There is no network {HERE}")


def getaddrinfo(host: str | None, port: int | None, *_args: int, **_options: int) -> list[tuple]:
    return [(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", (gethostbyname(host), port or 0))]


def missing_from_os(name: str) -> NoReturn:
    where = f" {HERE}" if name in MISSING_FROM_OS else ""
    raise AttributeError(f"module 'os' has no attribute {name!r}{where}", name=name, obj=os)


def setlocale(category: int, name: str | None = None, real: Callable[..., str] = locale._setlocale) -> str:
    """The C library takes any name, and then goes on as in the C locale."""
    if name and not all(part.rpartition("=")[2].partition(".")[0] in ("C", "POSIX") for part in name.split(";")):
        raise locale.Error(f"unsupported locale setting {HERE}")
    return real(category, name)


class MissingModules:
    @staticmethod
    def find_spec(name: str, *_args: object) -> None:
        if name in MISSING_MODULES:
            raise ModuleNotFoundError(f"{name.lstrip('_')} is not available {HERE}", name=name)


def install() -> None:
    no_network = refusing(lambda: ConnectionRefusedError(errno.ECONNREFUSED, f"There is no network {HERE}"))
    no_listening = refusing(
        lambda: OSError(errno.ENOTSUP, f"Listening sockets are not available {HERE}; call the app with a test client")
    )
    socket.getaddrinfo, socket.gethostbyname = getaddrinfo, gethostbyname
    socket.socket.connect = socket.socket.sendto = no_network
    socket.socket.connect_ex = lambda _self, _address: errno.ECONNREFUSED
    socket.socket.bind = socket.socket.listen = socket.socketpair = no_listening
    socket.socket.setsockopt = lambda *_args: None
    os.fork = refusing(lambda: OSError(errno.ENOSYS, f"Processes cannot be forked {HERE}; use subprocess.run"))
    locale._setlocale = setlocale
    os.__getattr__ = missing_from_os
    sys.meta_path.insert(0, MissingModules)

    # urllib3 would swap its connections for the browser's fetch, and then fail in other ways than it does natively.
    no_fetch = types.ModuleType("urllib3.contrib.emscripten")
    no_fetch.inject_into_urllib3 = lambda: None
    sys.modules[no_fetch.__name__] = no_fetch
