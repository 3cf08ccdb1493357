import json
import sys
from collections import deque
from heapq import heappop, heappush

farm = json.load(sys.stdin)
jobs = farm["jobs"]
free = dict(farm["pools"])
queues = {pool: deque() for pool in free}
unmet = {name: set(job["needs"]) for name, job in jobs.items()}
outcomes = {}
events = []


def fetch(now: float, name: str) -> None:
    heappush(events, (now + jobs[name]["fetch"], "fetched", name))


def end(now: float, name: str, outcome: str) -> None:
    outcomes[name] = outcome, now
    for other, needs in unmet.items():
        if name not in needs or other in outcomes:
            continue
        needs.remove(name)
        if outcome != "passed":
            end(now, other, "skipped")
        elif not needs:
            fetch(now, other)


def dispatch(now: float, pool: str) -> None:
    if free[pool] and queues[pool]:
        free[pool] -= 1
        name = queues[pool].popleft()
        duration = min(jobs[name]["attempts"][0], jobs[name]["limit"])
        heappush(events, (now + duration, "ran", name))


for name, needs in unmet.items():
    if not needs:
        fetch(0, name)
while events and events[0][0] < farm["deadline"]:
    now, event, name = heappop(events)
    job = jobs[name]
    if event == "fetched":
        queues[job["pool"]].append(name)
    else:
        free[job["pool"]] += 1
        if job["attempts"].pop(0) <= job["limit"]:
            end(now, name, "passed")
        elif job["attempts"]:
            fetch(now, name)
        else:
            end(now, name, "failed")
    dispatch(now, job["pool"])
cancelled = dict.fromkeys(jobs, ("cancelled", farm["deadline"]))
print(json.dumps(cancelled | outcomes))
