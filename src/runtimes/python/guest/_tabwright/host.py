"""Asks the worker for what only it can do. See host.ts."""

import json

# Bound now, since a test may patch the os and json modules.
from posix import O_RDWR, close, open, read, write  # noqa: A004

encode = json.JSONEncoder().encode
decode = json.JSONDecoder().decode


def ask(function: str, *arguments: object) -> object:
    # Not kept open, since a project may close or list its descriptors.
    device = open("/dev/tabwright", O_RDWR)
    try:
        write(device, encode([function, *arguments]).encode())
        answer = b""
        while chunk := read(device, 4096):
            answer += chunk
        return decode(answer.decode())
    finally:
        close(device)
