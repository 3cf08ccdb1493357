import argparse
import json
import os


def port(raw: str | int) -> int:
    if not 1 <= int(raw) <= 65535:
        raise ValueError("must be from 1 to 65535")
    return int(raw)


def workers(raw: str | int) -> int:
    return min(max(int(raw), 1), 16)


def timeout(raw: str | float) -> float:
    if float(raw) <= 0:
        raise ValueError("must be greater than 0")
    return float(raw)


def level(raw: str) -> str:
    if raw.lower() not in ("debug", "info", "warning", "error"):
        raise ValueError("is not a log level")
    return raw.lower()


def switch(raw: str | bool) -> bool:
    word = str(raw).lower()
    if word in ("1", "true", "t", "yes", "y", "on"):
        return True
    if word in ("0", "false", "f", "no", "n", "off"):
        return False
    raise ValueError("must be true or false")


def words(raw: str | list[str]) -> list[str]:
    return raw.split() if isinstance(raw, str) else raw


SETTINGS = {
    "host": (str, "127.0.0.1"),
    "port": (port, 8000),
    "workers": (workers, 2),
    "timeout": (timeout, 30),
    "log_level": (level, "info"),
    "reload": (switch, False),
    "origin": (words, []),
}

parser = argparse.ArgumentParser(allow_abbrev=False)
parser.add_argument("--config", default=os.environ.get("LAUNCH_CONFIG"))
parser.add_argument("--host")
parser.add_argument("--port", "-p")
parser.add_argument("--workers", "-w")
parser.add_argument("--timeout")
parser.add_argument("--log-level")
parser.add_argument("--reload", action=argparse.BooleanOptionalAction)
parser.add_argument("--origin", action="append")
args = parser.parse_args()

config = {}
if args.config:
    try:
        with open(args.config) as file:
            config = json.load(file)
    except OSError as error:
        parser.error(f"--config: {error}")

report = {}
for name, (convert, default) in SETTINGS.items():
    candidates = {
        "option": getattr(args, name),
        "environment": os.environ.get(f"LAUNCH_{name.upper()}") or None,
        "file": config.get(name),
        "default": default,
    }
    source = next(source for source, raw in candidates.items() if raw is not None)
    try:
        report[name] = {"value": convert(candidates[source]), "source": source}
    except ValueError as error:
        parser.error(f"--{name.replace('_', '-')}: {error}")
print(json.dumps(report))
