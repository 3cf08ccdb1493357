import json
import sys
from collections.abc import Generator

import simpy

line = json.load(sys.stdin)
env = simpy.Environment()
racks = [simpy.Store(env, station["rack"]) for station in line["stations"]]
blocked = [0] * (len(racks) + 1)
finished = []


def work(part: dict, duration: float, stage: int) -> Generator:
    yield env.timeout(duration)
    done = env.now
    if stage == len(racks):
        finished.append([part["name"], done])
    else:
        yield racks[stage].put(part)
        blocked[stage] += env.now - done


def feeder() -> Generator:
    for part in line["parts"]:
        yield from work(part, line["feed"], 0)


def machine(stage: int, pace: float) -> Generator:
    while True:
        part = yield racks[stage - 1].get()
        yield from work(part, pace * part["size"], stage)


env.process(feeder())
for stage, station in enumerate(line["stations"], 1):
    for pace in station["machines"]:
        env.process(machine(stage, pace))
env.run(line["shift"])
print(json.dumps({"finished": finished, "blocked": blocked}))
