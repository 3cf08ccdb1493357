"""A pytest plugin that collects the examiner's tests where `testpaths` leaves them out. See run/acceptance/files.ts."""

from pathlib import Path

import pytest

from _tabwright import PROJECT

FOLDER = Path(PROJECT, "acceptance")


def pytest_sessionstart(session: pytest.Session) -> None:
    config, readme = session.config, FOLDER / "README.md"
    if config.args_source is not config.ArgsSource.TESTPATHS or not readme.is_file():
        return
    is_covered = any(FOLDER.is_relative_to(Path(PROJECT, path)) for path in config.args)
    if not is_covered and b"A model wrote these tests" in readme.read_bytes():
        config.args.append(str(FOLDER))
