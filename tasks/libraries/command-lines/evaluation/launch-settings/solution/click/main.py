import json
from typing import TextIO

import click

SOURCES = {"COMMANDLINE": "option", "ENVIRONMENT": "environment", "DEFAULT_MAP": "file", "DEFAULT": "default"}
LEVEL = click.Choice(["debug", "info", "warning", "error"], case_sensitive=False)


def load_config(ctx: click.Context, _: click.Parameter, file: TextIO | None) -> None:
    if file:
        ctx.default_map = json.load(file)


@click.command()
@click.option("--config", type=click.File(), is_eager=True, expose_value=False, callback=load_config)
@click.option("--host", default="127.0.0.1")
@click.option("--port", "-p", type=click.IntRange(1, 65535), default=8000)
@click.option("--workers", "-w", type=click.IntRange(1, 16, clamp=True), default=2)
@click.option("--timeout", type=click.FloatRange(0, min_open=True), default=30)
@click.option("--log-level", type=LEVEL, default="info")
@click.option("--reload/--no-reload")
@click.option("--origin", multiple=True)
@click.pass_context
def main(ctx: click.Context, **settings: object) -> None:
    report = {
        name: {"value": value, "source": SOURCES[ctx.get_parameter_source(name).name]}
        for name, value in settings.items()
    }
    print(json.dumps(report))


main(auto_envvar_prefix="LAUNCH")
