import json
import sys
from collections.abc import Generator

import simpy

depot = json.load(sys.stdin)
env = simpy.Environment()
pumps = simpy.Resource(env, depot["pumps"])
tank = simpy.Container(env, depot["capacity"], depot["capacity"])
departures = {}
deliveries = []


def truck(name: str, arrival: float, litres: int) -> Generator:
    yield env.timeout(arrival)
    with pumps.request() as turn:
        yield turn
        yield tank.get(litres)
        yield env.timeout(litres / depot["rate"])
    departures[name] = env.now


def keeper() -> Generator:
    while True:
        yield env.timeout(depot["round"])
        if tank.level < depot["reorder"]:
            yield env.timeout(depot["lead"])
            yield tank.put(depot["load"])
            deliveries.append(env.now)


env.process(keeper())
for spec in depot["trucks"]:
    env.process(truck(**spec))
env.run(depot["close"])
print(json.dumps({"departures": departures, "deliveries": deliveries, "level": tank.level}))
