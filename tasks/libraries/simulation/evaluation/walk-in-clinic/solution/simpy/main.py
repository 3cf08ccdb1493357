import json
import sys
from collections.abc import Generator

import simpy

clinic = json.load(sys.stdin)
env = simpy.Environment()
doctors = simpy.PriorityResource(env, clinic["doctors"])
scanners = simpy.Resource(env, clinic["scanners"])
report = {}


def leave(patient: dict, seen: bool, served: float) -> None:
    waited = env.now - patient["arrival"] - served
    report[patient["name"]] = {"seen": seen, "left": env.now, "waited": waited}


def visit(patient: dict) -> Generator:
    yield env.timeout(patient["arrival"])
    with doctors.request(patient["urgency"]) as turn:
        if turn not in (yield turn | env.timeout(patient["patience"])):
            return leave(patient, False, 0)
        yield env.timeout(patient["consult"])
    served = patient["consult"]
    if "scan" in patient:
        with scanners.request() as turn:
            yield turn
            yield env.timeout(patient["scan"])
        with doctors.request(0) as turn:
            yield turn
            yield env.timeout(patient["review"])
        served += patient["scan"] + patient["review"]
    leave(patient, True, served)


for patient in clinic["patients"]:
    env.process(visit(patient))
env.run()
print(json.dumps(report))
