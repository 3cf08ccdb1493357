import json
import sys
from collections.abc import Generator

import simpy

farm = json.load(sys.stdin)
env = simpy.Environment()
pools = {name: simpy.Resource(env, size) for name, size in farm["pools"].items()}
report = dict.fromkeys(farm["jobs"], ("cancelled", farm["deadline"]))
passed = {name: env.event() for name in report}
lost = {name: env.event() for name in report}


def end(name: str, outcome: str, signals: dict) -> None:
    report[name] = outcome, env.now
    signals[name].succeed()


def build(name: str, job: dict) -> Generator:
    if job["needs"]:
        doomed = env.any_of(map(lost.get, job["needs"]))
        yield doomed | env.all_of(map(passed.get, job["needs"]))
        if doomed.triggered:
            return end(name, "skipped", lost)
    for duration in job["attempts"]:
        yield env.timeout(job["fetch"])
        with pools[job["pool"]].request() as runner:
            yield runner
            yield env.timeout(min(duration, job["limit"]))
        if duration <= job["limit"]:
            return end(name, "passed", passed)
    end(name, "failed", lost)


for name, job in farm["jobs"].items():
    env.process(build(name, job))
env.run(farm["deadline"])
print(json.dumps(report))
