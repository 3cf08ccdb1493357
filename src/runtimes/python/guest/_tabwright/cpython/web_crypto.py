"""PBKDF2 by the browser, at native speed. Django spends over a million rounds on each password."""

import functools

DIGESTS = {"sha1": "SHA-1", "sha256": "SHA-256", "sha384": "SHA-384", "sha512": "SHA-512"}
# An interpreter that has called JavaScript is not used again. With fewer rounds, that costs more than it saves.
MIN_ROUNDS = 400_000

# The promise is in an array, since Pyodide would tie a bare one to an event loop. Plain HTTP has no crypto.subtle.
DERIVE = """(password, salt, hash, iterations, bits) => [
    crypto.subtle
        ?.importKey("raw", password, "PBKDF2", false, ["deriveBits"])
        .then((key) => crypto.subtle.deriveBits({ name: "PBKDF2", hash, salt, iterations }, key, bits)),
]"""


@functools.lru_cache(maxsize=256)
def pbkdf2(password: bytes, salt: bytes, digest: str, rounds: int, length: int) -> bytes | None:
    """None if it is not worth it, or if this browser cannot wait for the answer."""
    if rounds < MIN_ROUNDS or digest not in DIGESTS:
        return None
    from pyodide.code import run_js
    from pyodide.ffi import can_run_sync, run_sync, to_js

    if not can_run_sync():
        return None
    [promise] = run_js(DERIVE)(to_js(password), to_js(salt), DIGESTS[digest], rounds, 8 * length)
    return run_sync(promise).to_bytes() if promise else None
