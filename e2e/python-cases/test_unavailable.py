"""What the sandbox cannot do must say so."""

import asyncio
import http.server
import locale
import multiprocessing
import os
import queue
import subprocess
import threading
import urllib.request

import pytest
import requests


@pytest.mark.parametrize(
    ("attempt", "error"),
    [
        (lambda: requests.get("https://example.invalid"), requests.ConnectionError),
        (lambda: urllib.request.urlopen("http://example.invalid"), OSError),
        (lambda: http.server.HTTPServer(("127.0.0.1", 0), None), OSError),
        (lambda: multiprocessing.Pool(), (ImportError, OSError)),
        (lambda: multiprocessing.Process().start(), (ImportError, OSError)),
        (lambda: subprocess.run(["git", "status"]), FileNotFoundError),
        (lambda: subprocess.run("python a.py | sort", shell=True), OSError),
        (lambda: asyncio.run(asyncio.create_subprocess_exec("python")), NotImplementedError),
        (lambda: locale.setlocale(locale.LC_ALL, "de_DE.UTF-8"), locale.Error),
        (lambda: os.mkfifo("pipe"), AttributeError),
        (lambda: __import__("tkinter"), ImportError),
        (lambda: __import__("curses"), ImportError),
    ],
)
def test_says_why(attempt, error):
    with pytest.raises(error, match="in this browser runtime"):
        attempt()


@pytest.mark.parametrize(
    "wait",
    [
        lambda: threading.Event().wait(),
        lambda: queue.SimpleQueue().get(),
        lambda: asyncio.run(asyncio.Event().wait()),
        lambda: (thread := threading.Thread(target=queue.Queue().get, daemon=True), thread.start(), thread.join()),
    ],
)
def test_a_deadlock_is_an_error_that_is_hard_to_catch(wait):
    with pytest.raises(BaseException, match="would wait for ever") as caught:
        wait()
    assert not isinstance(caught.value, Exception)
