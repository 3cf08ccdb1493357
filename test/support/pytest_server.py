"""Runs pytest with the sandbox's reporter on each folder that it is sent, in a fork, which spares a start each time."""

import contextlib
import io
import json
import os
import socket
import sys
from typing import NoReturn

import pytest

sys.dont_write_bytecode = True
sys.path.insert(0, "src/runtimes/python/guest")

from _tabwright import reporter, watcher  # noqa: E402


def no_network(*_args: object) -> NoReturn:
    raise socket.gaierror(socket.EAI_AGAIN, "The network is switched off")


socket.getaddrinfo = socket.gethostbyname = socket.socket.connect = no_network

for line in sys.stdin:
    if os.fork():
        os.wait()
        continue
    folder, paths, trial = json.loads(line)
    os.chdir(folder)
    sys.path[0] = reporter.PROJECT = watcher.PROJECT = folder
    notices = []
    plugin = watcher.Watcher(notices.append, trial["tests"], trial["maxTurns"]) if trial else reporter.Reporter()
    plugin.notify = notices.append
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        options = ["--continue-on-collection-errors", "--tb=short", "-p", "no:cacheprovider", f"--rootdir={folder}"]
        options += ["--assert=plain", "--tb=no", f"--maxfail={int(trial['stopsAtFailure'])}"] if trial else []
        pytest.main([*options, *paths], plugins=[plugin])
    print(json.dumps(notices), flush=True)
    os._exit(0)
