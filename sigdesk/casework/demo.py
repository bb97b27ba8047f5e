"""The sample case that `sigdesk demo` opens."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.casework.examination import examine
from sigdesk.casework.intake import Incoming
from sigdesk.registry.records import Acquisition, Annotation, CaseDetails, Medium, Provenance
from sigdesk.simulate.samples import SIGNED_AT, write_samples

_NOTES = (
    "Every signature in this case is synthetic: a program generated it, and no person wrote it. Q1 and Q4 "
    "are by sample writer A, Q2 is an imitation, and Q3 is a reduced and turned copy of reference R3."
)
_ARROWS = (
    Annotation((142, 174), (70, 182), "Sample note: the underline wavers, and ends bluntly."),
    Annotation((376, 64), (430, 22), "Sample note: tremor in the loop, with no change of pressure."),
)


def create_demo(folder: Path) -> str:
    """Fills a new registry in this folder, and returns the number of its case."""
    today = date.today().isoformat()
    details = CaseDetails(
        "SAMPLE-1",
        title="Synthetic signatures on a loan agreement",
        laboratory="Sample laboratory",
        examiner="Sample examiner",
        reviewer="Sample reviewer",
        submitter="Sample submitter",
        received_on=today,
        examined_on=today,
        notes=_NOTES,
    )
    origin = Provenance(acquisition=Acquisition.COLLECTED, medium=Medium.ORIGINAL)
    with TemporaryDirectory() as temporary, Desk(folder) as desk:
        scans = Path(temporary)
        write_samples(scans)
        writer = enroll(desk, "Sample writer A", [scans / "references"], provenance=origin).writer
        enroll(desk, "Sample writer B", [scans / "other-writer"], provenance=origin)
        case = desk.cases.add(details)
        questioned = [
            *(Incoming(scans / "questioned" / f"{name}.png") for name in ("genuine", "imitation", "copy")),
            Incoming(scans / "pages" / "agreement.png", region=SIGNED_AT),
        ]
        for outcome in examine(desk, writer.id, questioned, case.id):
            if outcome.error:
                raise outcome.error
        desk.items.annotate(desk.items.of(case.id)[1].id, _ARROWS)
    return details.number
