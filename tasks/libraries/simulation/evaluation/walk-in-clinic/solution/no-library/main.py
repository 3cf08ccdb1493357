import json
import sys
from heapq import heappop, heappush

PLACE = {"consult": "doctors", "scan": "scanners", "review": "doctors"}

clinic = json.load(sys.stdin)
patients = {patient["name"]: patient for patient in clinic["patients"]}
free = {"doctors": clinic["doctors"], "scanners": clinic["scanners"]}
queues = {"doctors": [], "scanners": []}
report = {name: {"seen": False, "waited": 0} for name in patients}
events = sorted((patient["arrival"], name, "arrival") for name, patient in patients.items())


def join(now: float, name: str, step: str, rank: int = 0) -> None:
    heappush(queues[PLACE[step]], (rank, now, name, step))


def serve(now: float, place: str) -> None:
    while free[place] and queues[place]:
        _, joined, name, step = heappop(queues[place])
        if "left" in report[name]:
            continue
        free[place] -= 1
        report[name]["seen"] = True
        report[name]["waited"] += now - joined
        heappush(events, (now + patients[name][step], name, step))


while events:
    now, name, event = heappop(events)
    patient = patients[name]
    if event == "arrival":
        join(now, name, "consult", patient["urgency"])
        heappush(events, (now + patient["patience"], name, "patience"))
    elif event == "patience":
        if not report[name]["seen"]:
            report[name].update(left=now, waited=patient["patience"])
    else:
        free[PLACE[event]] += 1
        if event == "consult" and "scan" in patient:
            join(now, name, "scan")
        elif event == "scan":
            join(now, name, "review")
        else:
            report[name]["left"] = now
    for place in queues:
        serve(now, place)
print(json.dumps(report))
