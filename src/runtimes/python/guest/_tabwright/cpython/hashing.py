"""The two key-derivation functions that Pyodide's hashlib lacks. Werkzeug hashes passwords with them."""

import functools
import hashlib

from _tabwright.cpython.event_loop import real_sleep
from _tabwright.host import ask

OPENSSL_DEFAULT_MAXMEM = 32 * 2**20


# Checking a password repeats the call that hashed it.
@functools.lru_cache(maxsize=256)
def derive(function: str, password: bytes, salt: bytes, *parameters: int | str) -> bytes:
    while (key := ask(function, password.hex(), salt.hex(), *parameters)) is None:
        real_sleep(0.0001)
    return bytes.fromhex(key)


def pbkdf2_hmac(hash_name: str, password: bytes, salt: bytes, iterations: int, dklen: int | None = None) -> bytes:
    password, salt = memoryview(password).tobytes(), memoryview(salt).tobytes()
    digest = hashlib.new(hash_name.lower().replace("sha-", "sha").replace("-", "_"))
    if iterations < 1:
        raise ValueError("iteration value must be greater than 0.")
    if dklen is not None and dklen < 1:
        raise ValueError("key length must be greater than 0.")
    if not ask("hasDigest", digest.name):
        raise ValueError(f"pbkdf2_hmac with {digest.name} is not available in this browser runtime")
    return derive("pbkdf2", password, salt, digest.name, iterations, dklen or digest.digest_size)


def scrypt(password: bytes, *, salt: bytes, n: int, r: int, p: int, maxmem: int = 0, dklen: int = 64) -> bytes:
    password, salt = memoryview(password).tobytes(), memoryview(salt).tobytes()
    if n < 2 or n & (n - 1):
        raise ValueError("n must be a power of 2.")
    if min(r, p, dklen) < 1:
        raise ValueError("r, p and dklen must be greater than 0.")
    if 128 * r * (n + 2 + p) > (maxmem or OPENSSL_DEFAULT_MAXMEM):
        raise ValueError("[digital envelope routines] memory limit exceeded")
    return derive("scrypt", password, salt, n, r, p, dklen)


def install() -> None:
    hashlib.pbkdf2_hmac = pbkdf2_hmac
    hashlib.scrypt = scrypt
