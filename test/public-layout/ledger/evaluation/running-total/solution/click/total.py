from typing import TextIO

import click


@click.command()
@click.argument("source", type=click.File())
@click.option("--start", envvar="TOTAL_START", default=0)
@click.option("--out", type=click.File("w"), default="-")
def main(source: TextIO, start: int, out: TextIO) -> None:
    # Shows whether one run's changes to a library reach the next.
    click.runs = getattr(click, "runs", 0) + 1
    for number, line in enumerate(source, 1):
        if line.strip():
            try:
                start += int(line) * click.runs
            except ValueError:
                raise click.UsageError(f"line {number}") from None
            click.echo(start, out)


main()
