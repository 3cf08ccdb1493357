import argparse
import re
import sys
from collections.abc import Callable
from datetime import date
from pathlib import Path


def slug(text: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9-]*", text):
        raise ValueError("use lower-case letters, digits and hyphens")
    return text


def license_name(text: str) -> str:
    if text.lower() not in ("mit", "apache", "gpl"):
        raise ValueError("choose mit, apache or gpl")
    return text.lower()


def port_number(text: str) -> int:
    if not 1024 <= int(text) <= 65535:
        raise ValueError("choose a port from 1024 to 65535")
    return int(text)


def yes_or_no(text: str) -> bool:
    if text.lower() not in ("y", "yes", "n", "no"):
        raise ValueError("answer yes or no")
    return text.lower().startswith("y")


def ask(question: str, convert: Callable[[str], object], default: str = "") -> object:
    while True:
        try:
            return convert(input(f"{question}: ") or default)
        except ValueError as error:
            print(error)
        except EOFError:
            sys.exit("No answer")


parser = argparse.ArgumentParser(allow_abbrev=False)
parser.add_argument("--name", type=slug)
parser.add_argument("--license", type=license_name)
parser.add_argument("--port", type=port_number)
parser.add_argument("--launch", type=date.fromisoformat)
parser.add_argument("--docker", action=argparse.BooleanOptionalAction)
parser.add_argument("--force", "-f", action="store_true")
args = parser.parse_args()

name = args.name or ask("Project name", slug)
license = args.license or ask("License", license_name, "mit")
port = args.port or ask("Port", port_number, "8080")
launch = args.launch or ask("Launch date", date.fromisoformat)
docker = ask("Use Docker", yes_or_no, "yes") if args.docker is None else args.docker

path = Path(f"{name}.conf")
if path.exists() and not args.force and not ask(f"Overwrite {path}", yes_or_no, "no"):
    sys.exit("Nothing written")
path.write_text(
    f"name = {name}\nlicense = {license}\nport = {port}\nlaunch = {launch}\ndocker = {'yes' if docker else 'no'}\n"
)
print(f"Created {path}")
