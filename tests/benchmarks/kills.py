"""The process killed at 200 random moments."""

from tests.benchmarks.inputs import signature_files
from tests.faults.killing import JOBS, Trial

KILLS = 200


def measure(workspace):
    trial = Trial(workspace, signature_files(workspace, 1, 8))
    for _ in range(-(-KILLS // len(JOBS))):
        for job in JOBS:
            trial.kill_during(job)  # raises if anything is lost or damaged
    work = f"Kills during {', '.join(JOBS)}, after which `check` passed and nothing saved was lost"
    yield work, f"{trial.kills} of {trial.kills}"
