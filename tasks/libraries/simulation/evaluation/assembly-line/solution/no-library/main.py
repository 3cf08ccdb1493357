import json
import sys
from collections import deque
from heapq import heappop, heappush
from itertools import count

line = json.load(sys.stdin)
stations = line["stations"]
parts = deque(line["parts"])
racks = [deque() for _ in stations]
holding = [deque() for _ in stations]
idle = [deque(station["machines"]) for station in stations]
blocked = [0] * (len(stations) + 1)
finished = []
events = []
order = count()


def schedule(time: float, stage: int, pace: float, part: dict) -> None:
    heappush(events, (time, next(order), stage, pace, part))


def release(now: float, stage: int, pace: float) -> None:
    if stage > 0:
        idle[stage - 1].append(pace)
        advance(now, stage - 1)
    elif parts:
        schedule(now + pace, 0, pace, parts.popleft())


def advance(now: float, index: int) -> None:
    while True:
        if racks[index] and idle[index]:
            part = racks[index].popleft()
            pace = idle[index].popleft()
            schedule(now + pace * part["size"], index + 1, pace, part)
        elif holding[index] and len(racks[index]) < stations[index]["rack"]:
            since, pace, part = holding[index].popleft()
            racks[index].append(part)
            blocked[index] += now - since
            release(now, index, pace)
        else:
            return


release(0, 0, line["feed"])
while events and events[0][0] < line["shift"]:
    now, _, stage, pace, part = heappop(events)
    if stage == len(stations):
        finished.append([part["name"], now])
        release(now, stage, pace)
    else:
        holding[stage].append((now, pace, part))
        advance(now, stage)
print(json.dumps({"finished": finished, "blocked": blocked}))
