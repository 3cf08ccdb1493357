import json
import sys
from collections.abc import Generator

import simpy

shop = json.load(sys.stdin)
env = simpy.Environment()
crews = {trade: simpy.PreemptiveResource(env, size) for trade, size in shop["crews"].items()}
busy = dict.fromkeys(crews, 0)
report = {}


def repair(job: dict) -> Generator:
    yield env.timeout(job["arrival"])
    displaced = 0
    for trade, work in job["steps"]:
        while work:
            with crews[trade].request(job["priority"], job["rush"]) as turn:
                yield turn
                start = env.now
                try:
                    yield env.timeout(shop["setup"] + work)
                    work = 0
                except simpy.Interrupt:
                    work -= max(0, env.now - start - shop["setup"])
                    displaced += 1
                busy[trade] += env.now - start
    report[job["name"]] = {"finished": env.now, "displaced": displaced}


for job in shop["jobs"]:
    env.process(repair(job))
env.run()
print(json.dumps({"jobs": report, "busy": busy}))
