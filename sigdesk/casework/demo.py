"""The sample case that `sigdesk demo` opens: assessed, examined and reviewed, but not yet authorised."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from sigdesk.casework import cases, items, opinions, review
from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.casework.examination import examine_case
from sigdesk.casework.intake import Incoming
from sigdesk.registry.procedure import Assessment, Measurement, Observation, Worksheet
from sigdesk.registry.records import Acquisition, Annotation, Conclusion, Exhibit, Feature, Medium, Provenance
from sigdesk.simulate.samples import SIGNED_AT, write_samples

_LABORATORY = {"name": "Sample laboratory", "address": "Sample address", "examiner": "Sample examiner"}
_REVIEWER = "Sample reviewer"
_DETAILS = {
    "title": "Synthetic signatures on a loan agreement",
    "request": "To say whether sample writer A wrote the signatures on four documents.",
    "customer": "Sample customer",
    "submitter": "Sample submitter",
    "reviewer": _REVIEWER,
    "notes": "Every signature in this case is synthetic: a program generated it, and no person wrote it. Q1 "
    "and Q4 are by sample writer A, Q2 is an imitation, and Q3 is a reduced and turned copy of reference R3. "
    "The opinions and worksheets are samples, and nobody's judgement.",
}
_EXHIBITS = {
    "questioned/genuine": ("Receipt", Medium.ORIGINAL, "Good"),
    "questioned/imitation": ("Guarantee", Medium.ORIGINAL, "Folded once"),
    "questioned/copy": ("Letter of consent", Medium.COPY, "Photocopy"),
    "pages/agreement": ("Loan agreement", Medium.ORIGINAL, "Good"),
}
_OBSERVATIONS = (
    Observation(
        Feature.LINE_QUALITY, Assessment.DIFFERENT, "Tremor and even pressure; the knowns are fluent."
    ),
    Observation(Feature.STARTS_AND_ENDS, Assessment.DIFFERENT, "Blunt, where the knowns taper."),
    Observation(Feature.CONSTRUCTION, Assessment.SIMILAR),
    Observation(Feature.PROPORTIONS, Assessment.DIFFERENT, "The second capital is smaller."),
    Observation(Feature.ALIGNMENT, Assessment.NOT_ASSESSABLE, "There is no ruled line."),
)
_ARROWS = (
    Annotation(
        (138, 215),
        (70, 222),
        "The underline ends bluntly.",
        Feature.STARTS_AND_ENDS,
        1,
        (140, 202),
        (70, 215),
    ),
    Annotation(
        (378, 68), (440, 30), "The loop is low and round.", Feature.PROPORTIONS, 1, (424, 40), (480, 22)
    ),
)
_CAPITALS = (
    Measurement("length", ((305, 56), (305, 202)), "12.4 mm", 0, "Height of the second capital"),
    Measurement("length", ((305, 22), (305, 220)), "16.8 mm", 1, "Height of the second capital"),
)
_OPINIONS = (
    (
        (1, 4),
        Conclusion.STRONG_PROBABILITY,
        "Sample reasons: fluent, and within the knowns' range throughout.",
    ),
    (
        (2,),
        Conclusion.PROBABLY_DID_NOT,
        "Sample reasons: slowly drawn, with blunt ends and other proportions.",
    ),
    ((3,), Conclusion.NOT_COMPARABLE, "Sample reasons: a reproduction of R3, and not an act of writing."),
)


def create_demo(folder: Path) -> str:
    """Fills a new registry in this folder, where every id counts from 1, and returns its case's number."""
    today = date.today().isoformat()
    with Desk(folder) as desk:
        cases.edit_laboratory(desk, _LABORATORY)
        case = cases.open_case(desk, "SAMPLE-1")
        cases.edit_details(desk, case.id, _DETAILS | {"received_on": today, "examined_on": today})
        _take_in(desk, case.id)
        _assess(desk)
        list(examine_case(desk, case.id))
        _review(desk)
    return case.details.number


def _take_in(desk: Desk, case_id: int) -> None:
    origin = Provenance(acquisition=Acquisition.COLLECTED, medium=Medium.ORIGINAL)
    with TemporaryDirectory() as temporary:
        write_samples(scans := Path(temporary))
        writer = enroll(desk, "Sample writer A", [scans / "references"], provenance=origin).writer
        enroll(desk, "Sample writer B", [scans / "other-writer"], provenance=origin)
        for number, (name, (description, medium, condition)) in enumerate(_EXHIBITS.items(), 1):
            file = Incoming(scans / f"{name}.png", region=SIGNED_AT if name.startswith("pages") else None)
            exhibit = Exhibit(f"EX/{number}", description, "", medium, condition, writer.id)
            for outcome in items.add_items(desk, case_id, [file], exhibit):
                if outcome.error:
                    raise outcome.error


def _assess(desk: Desk) -> None:
    adequate = Observation(Feature.ADEQUACY, Assessment.ADEQUATE)
    distorted = Observation(Feature.DISTORTION, Assessment.POSSIBLE, "Slowly drawn.")
    opinions.save_worksheet(desk, Worksheet(2, 0, (adequate, distorted)))
    opinions.save_worksheet(desk, Worksheet(2, 1, _OBSERVATIONS, _ARROWS, _CAPITALS))
    for item_ids, conclusion, reasons in _OPINIONS:
        opinions.record_for_all(desk, [(one, 1) for one in item_ids], conclusion, reasons)


def _review(desk: Desk) -> None:
    """The reviewer agrees on Q1 and Q4, goes further on Q2, and has yet to see Q3."""
    opinions.record_for_all(
        desk, [(1, 1), (4, 1)], Conclusion.STRONG_PROBABILITY, "Sample review: agreed.", _REVIEWER
    )
    further = Conclusion.STRONG_PROBABILITY_DID_NOT
    opinions.record_for_all(
        desk, [(2, 1)], further, "Sample review: the tremor is that of drawing.", _REVIEWER
    )
    review.resolve(
        desk, 1, [(2, 1)], "Sample resolution: disguise cannot be excluded, so the weaker conclusion stands."
    )
