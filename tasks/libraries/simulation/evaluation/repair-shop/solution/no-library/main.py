import json
import sys
from dataclasses import dataclass
from math import inf

shop = json.load(sys.stdin)
queues = {trade: [] for trade in shop["crews"]}
active = {trade: [] for trade in shop["crews"]}
busy = dict.fromkeys(shop["crews"], 0)
report = {}


@dataclass
class Job:
    name: str
    arrival: float
    priority: int
    rush: bool
    steps: list
    trade: str | None = None
    work: float = 0
    asked: float = 0
    started: float = 0
    displaced: int = 0

    def rank(self) -> tuple[int, float]:
        return self.priority, self.asked


jobs = {spec["name"]: Job(**spec) for spec in shop["jobs"]}
due = {name: job.arrival for name, job in jobs.items()}


def start(job: Job, now: float) -> None:
    active[job.trade].append(job)
    job.started = now
    due[job.name] = now + shop["setup"] + job.work


def stop(job: Job, now: float) -> None:
    active[job.trade].remove(job)
    busy[job.trade] += now - job.started
    job.work -= max(0, now - job.started - shop["setup"])
    due[job.name] = inf


def ask(job: Job, now: float) -> None:
    job.asked = now
    if len(active[job.trade]) < shop["crews"][job.trade]:
        return start(job, now)
    victim = max(active[job.trade], key=Job.rank)
    if job.rush and victim.priority > job.priority:
        stop(victim, now)
        start(job, now)
        victim.displaced += 1
        ask(victim, now)
    else:
        queues[job.trade].append(job)
        queues[job.trade].sort(key=Job.rank)
        due[job.name] = inf


while due:
    job = jobs[min(due, key=due.get)]
    now = due[job.name]
    if job.trade is not None:
        stop(job, now)
        if queues[job.trade]:
            start(queues[job.trade].pop(0), now)
    if job.steps:
        job.trade, job.work = job.steps.pop(0)
        ask(job, now)
    else:
        del due[job.name]
        report[job.name] = {"finished": now, "displaced": job.displaced}
print(json.dumps({"jobs": report, "busy": busy}))
