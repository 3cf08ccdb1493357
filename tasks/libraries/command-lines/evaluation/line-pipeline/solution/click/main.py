from collections.abc import Callable
from typing import TextIO

import click

Step = Callable[[list[str]], list[str]]
KEYS = {"text": str, "length": len}


@click.group(chain=True)
@click.option("--input", "-i", "source", type=click.File(), default="-")
@click.option("--output", "-o", type=click.File("w"), default="-")
def main(source: TextIO, output: TextIO) -> None:
    pass


@main.result_callback()
def run(steps: list[Step], source: TextIO, output: TextIO) -> None:
    lines = source.read().splitlines()
    for step in steps:
        lines = step(lines)
    output.writelines(f"{line}\n" for line in lines)


@main.command()
@click.option("--invert", "-v", is_flag=True)
@click.option("--ignore-case", "-i", is_flag=True)
@click.argument("text")
def keep(invert: bool, ignore_case: bool, text: str) -> Step:
    fold = str.lower if ignore_case else str
    return lambda lines: [line for line in lines if (fold(text) in fold(line)) != invert]


@main.command()
@click.argument("old")
@click.argument("new")
def replace(old: str, new: str) -> Step:
    return lambda lines: [line.replace(old, new) for line in lines]


@main.command()
@click.option("--by", type=click.Choice(KEYS), default="text")
@click.option("--reverse", "-r", is_flag=True)
def sort(by: str, reverse: bool) -> Step:
    return lambda lines: sorted(lines, key=KEYS[by], reverse=reverse)


@main.command()
def unique() -> Step:
    return lambda lines: list(dict.fromkeys(lines))


@main.command()
@click.option("--skip", type=click.IntRange(0), default=0)
@click.argument("count", type=click.IntRange(1))
def take(skip: int, count: int) -> Step:
    return lambda lines: lines[skip : skip + count]


@main.command()
@click.option("--start", type=click.IntRange(0, 9999), default=1)
def number(start: int) -> Step:
    return lambda lines: [f"{n}: {line}" for n, line in enumerate(lines, start)]


main()
