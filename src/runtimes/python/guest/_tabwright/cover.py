"""Runs the tests as `coverage run --source=. -m pytest` would, and counts each file's statements."""

import os

import coverage

from _tabwright import PROJECT, Notify, run_tests


def main(notify: Notify, paths: list[str]) -> list[dict[str, object]]:
    # A project's own configuration is not read: it could leave files out of the count.
    measurer = coverage.Coverage(source=[PROJECT], config_file=False, data_file=None)
    measurer.set_option("report:include_namespace_packages", True)
    with measurer.collect():
        run_tests.main(notify, paths)

    counts: list[dict[str, object]] = []
    for path in sorted(measurer.get_data().measured_files()):
        try:
            _, statements, _, missing, _ = measurer.analysis2(path)
        except (coverage.exceptions.NotPython, coverage.exceptions.NoSource):
            continue
        covered = len(statements) - len(missing)
        counts.append({"path": os.path.relpath(path, PROJECT), "statements": len(statements), "covered": covered})
    return counts
