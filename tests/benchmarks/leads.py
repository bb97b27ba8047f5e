"""Who else: how long it takes, and how often the right writer comes first."""

from sigdesk.casework import intake
from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.casework.leads import who_else
from sigdesk.validation.corpora import load_corpora
from sigdesk.validation.panels import read_scan
from tests.benchmarks.inputs import CORPORA, crowded_registry, signature_files
from tests.benchmarks.timing import timed

REFERENCES = 5
QUESTIONED = 2


def measure(workspace):
    with Desk(crowded_registry(workspace / "crowd", 1000, 10)) as desk:
        files = (file for seed in range(100, 105) for file in signature_files(workspace, seed, 1, 50))
        yield "Among 1,000 writers of 10 references", str(timed(lambda: first(desk, next(files)), repeats=5))
    if CORPORA.is_dir():
        yield among_real_writers(workspace)


def among_real_writers(workspace):
    """All are enrolled; only those that nothing was fitted on are asked about. A refusal is a miss."""
    trials = []
    with Desk(workspace / "real") as desk:
        for corpus in load_corpora([CORPORA]):
            tested = {writer.name for writer in corpus.split("test")}
            for writer in corpus.writers:
                name, later = f"{corpus.name} {writer.name}", writer.genuine[REFERENCES:]
                enroll(desk, name, [scan.path for scan in writer.genuine[:REFERENCES] if is_single(scan)])
                trials += [(name, scan) for scan in later[-QUESTIONED:] if writer.name in tested]
        right = sum(first(desk, scan.path) == name for name, scan in trials if read_scan(scan))
        work = f"The right writer first, among {len(desk.writers.all())} with {REFERENCES} references each"
    return work, f"{right} of {len(trials)} test writers' signatures"


def is_single(scan):
    """Whether enrolling would accept it."""
    signature = read_scan(scan)
    return signature is not None and signature.condition.signatures <= 1


def first(desk, file):
    incoming = intake.Incoming(file)
    reading = intake.read(desk, incoming.open(), incoming)
    desk.signatures.put(reading.scan, reading.signature)
    return who_else(desk, reading.scan)[0].writer.name
