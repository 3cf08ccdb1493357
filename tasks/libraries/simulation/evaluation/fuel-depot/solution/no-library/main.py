import json
import sys
from collections import deque
from heapq import heappop, heappush

depot = json.load(sys.stdin)
litres = {truck["name"]: truck["litres"] for truck in depot["trucks"]}
events = sorted((truck["arrival"], "arrival", truck["name"]) for truck in depot["trucks"])
heappush(events, (depot["round"], "reading", ""))
free_pumps = depot["pumps"]
level = depot["capacity"]
tanker_waiting = False
queue = deque()
claims = deque()
departures = {}
deliveries = []

while events and events[0][0] < depot["close"]:
    now, event, name = heappop(events)
    if event == "arrival":
        queue.append(name)
    elif event == "departure":
        departures[name] = now
        free_pumps += 1
    elif event == "tanker":
        tanker_waiting = True
    elif level < depot["reorder"]:
        heappush(events, (now + depot["lead"], "tanker", ""))
    else:
        heappush(events, (now + depot["round"], "reading", ""))

    while True:
        if queue and free_pumps:
            free_pumps -= 1
            claims.append(queue.popleft())
        elif claims and litres[claims[0]] <= level:
            name = claims.popleft()
            level -= litres[name]
            heappush(events, (now + litres[name] / depot["rate"], "departure", name))
        elif tanker_waiting and level + depot["load"] <= depot["capacity"]:
            tanker_waiting = False
            level += depot["load"]
            deliveries.append(now)
            heappush(events, (now + depot["round"], "reading", ""))
        else:
            break
print(json.dumps({"departures": departures, "deliveries": deliveries, "level": level}))
