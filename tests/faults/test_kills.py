from tests.faults.killing import JOBS, Trial


def test_a_kill_at_any_moment_of_any_job_loses_nothing_that_was_saved(tmp_path, reference_files):
    trial = Trial(tmp_path, reference_files)
    for job in JOBS:
        trial.kill_during(job)
    assert trial.kills == len(JOBS)
