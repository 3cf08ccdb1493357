"""What the sandbox cannot do must say so."""

import asyncio
import http.server
import multiprocessing
import subprocess
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests


@pytest.mark.parametrize(
    ("attempt", "error"),
    [
        (lambda: requests.get("https://example.invalid"), requests.ConnectionError),
        (lambda: urllib.request.urlopen("http://example.invalid"), OSError),
        (lambda: http.server.HTTPServer(("127.0.0.1", 0), None), OSError),
        (lambda: threading.Thread().start(), RuntimeError),
        (lambda: ThreadPoolExecutor().submit(print), RuntimeError),
        (lambda: multiprocessing.Pool(), (ImportError, OSError)),
        (lambda: multiprocessing.Process().start(), (ImportError, OSError)),
        (lambda: subprocess.run(["git", "status"]), FileNotFoundError),
        (lambda: subprocess.run("python a.py | sort", shell=True), OSError),
        (lambda: asyncio.run(asyncio.create_subprocess_exec("python")), NotImplementedError),
        (lambda: __import__("tkinter"), ImportError),
        (lambda: __import__("curses"), ImportError),
    ],
)
def test_says_why(attempt, error):
    with pytest.raises(error, match="in this browser runtime"):
        attempt()
