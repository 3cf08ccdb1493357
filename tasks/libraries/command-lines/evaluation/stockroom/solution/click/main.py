import json
from pathlib import Path

import click

counts: dict[str, int] = {}
sku_argument = click.argument("sku", type=str.upper)
amount_argument = click.argument("amount", type=click.IntRange(1, 1000))


def count_of(sku: str) -> int:
    if sku not in counts:
        raise click.ClickException(f"{sku} not found")
    return counts[sku]


@click.pass_obj
def save(store: Path, message: str) -> None:
    store.write_text(json.dumps(counts, sort_keys=True))
    print(message)


def set_count(sku: str, count: int) -> None:
    counts[sku] = count
    save(f"{sku}: {count}")


@click.group()
@click.option("--store", type=Path, default="stock.json", envvar="STOCKROOM_STORE")
def main(store: Path) -> None:
    click.get_current_context().obj = store
    if store.exists():
        counts.update(json.loads(store.read_text()))


item = click.Group("item")
stock = click.Group("stock")
main.add_command(item)
main.add_command(stock)


@item.command()
@sku_argument
@click.option("--count", type=click.IntRange(0), default=0)
def add(sku: str, count: int) -> None:
    if sku in counts:
        raise click.ClickException(f"{sku} already exists")
    set_count(sku, count)


@item.command()
@sku_argument
@click.option("--yes", "-y", is_flag=True)
def remove(sku: str, yes: bool) -> None:
    count_of(sku)
    if not yes:
        click.confirm(f"Remove {sku}?", abort=True)
    del counts[sku]
    save(f"Removed {sku}")


@item.command("list")
@click.option("--below", type=click.IntRange(0))
def list_items(below: int | None) -> None:
    for sku, count in sorted(counts.items()):
        if below is None or count < below:
            print(f"{sku}: {count}")


@stock.command()
@sku_argument
@amount_argument
def receive(sku: str, amount: int) -> None:
    set_count(sku, count_of(sku) + amount)


@stock.command()
@sku_argument
@amount_argument
def issue(sku: str, amount: int) -> None:
    if amount > count_of(sku):
        raise click.ClickException(f"only {counts[sku]} left")
    set_count(sku, counts[sku] - amount)


main()
