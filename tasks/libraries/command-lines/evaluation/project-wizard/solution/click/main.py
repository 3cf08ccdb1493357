import re
from datetime import datetime
from pathlib import Path

import click

LICENSE = click.Choice(["mit", "apache", "gpl"], case_sensitive=False)


def slug(text: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9-]*", text):
        raise click.BadParameter("use lower-case letters, digits and hyphens")
    return text


@click.command()
@click.option("--name", prompt="Project name", type=slug)
@click.option("--license", prompt=True, type=LICENSE, default="mit")
@click.option("--port", prompt=True, type=click.IntRange(1024, 65535), default=8080)
@click.option("--launch", prompt="Launch date", type=click.DateTime(["%Y-%m-%d"]))
@click.option("--docker/--no-docker", prompt="Use Docker", default=True)
@click.option("--force", "-f", is_flag=True)
def main(name: str, license: str, port: int, launch: datetime, docker: bool, force: bool) -> None:
    path = Path(f"{name}.conf")
    if path.exists() and not force:
        click.confirm(f"Overwrite {path}", abort=True)
    path.write_text(
        f"name = {name}\nlicense = {license}\nport = {port}\n"
        f"launch = {launch.date()}\ndocker = {'yes' if docker else 'no'}\n"
    )
    print(f"Created {path}")


main()
