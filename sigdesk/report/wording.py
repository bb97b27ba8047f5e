"""Findings and records in words that a reader without statistics can follow."""

from dataclasses import replace
from datetime import UTC, datetime

from sigdesk.evidence.calibration import Curve
from sigdesk.findings.finding import Finding, Verdict
from sigdesk.findings.wording import OTHER_MEDIUM, format_lr
from sigdesk.registry.records import Conclusion, Opinion, Provenance, Scan, Timing
from sigdesk.report.glyphs import isolated
from sigdesk.words import counted

NOT_RECORDED = "not recorded"

# Each conclusion as a sentence about the writer and the items, and what it means.
CONCLUSIONS = {
    Conclusion.IDENTIFICATION: (
        "Identification: {} wrote {}.",
        "The examiner is sure that this person wrote it.",
    ),
    Conclusion.STRONG_PROBABILITY: (
        "Strong probability that {} wrote {}.",
        "The examiner is all but sure that this person wrote it; some small gap remains.",
    ),
    Conclusion.PROBABLE: (
        "{} probably wrote {}.",
        "Much of the writing agrees with this person's, but real room for doubt remains.",
    ),
    Conclusion.INDICATIONS: (
        "Indications, though weak, that {} wrote {}.",
        "A few features of some weight agree. This is a weak opinion, far from an identification.",
    ),
    Conclusion.NO_CONCLUSION: (
        "No conclusion on whether {} wrote {}.",
        "The evidence is too limited, or too mixed, for the examiner to lean either way.",
    ),
    Conclusion.INDICATIONS_DID_NOT: (
        "Indications, though weak, that {} did not write {}.",
        "A few features of some weight differ. This is a weak opinion, far from an elimination.",
    ),
    Conclusion.PROBABLY_DID_NOT: (
        "{} probably did not write {}.",
        "Much of the writing differs from this person's, but real room for doubt remains.",
    ),
    Conclusion.STRONG_PROBABILITY_DID_NOT: (
        "Strong probability that {} did not write {}.",
        "The examiner is all but sure that this person did not write it.",
    ),
    Conclusion.ELIMINATION: (
        "Elimination: {} did not write {}.",
        "The examiner is sure that this person did not write it.",
    ),
    Conclusion.NOT_COMPARABLE: (
        "Not comparable: the known signatures of {} cannot be compared with {}.",
        "Outside the scale: the writings have too little in common to compare. It clears nobody.",
    ),
}

_TIMINGS = {
    Timing.BEFORE: "before the program's result was shown",
    Timing.AFTER: "after the program's result was shown",
}


def moment(when: datetime | str) -> str:
    if not when:
        return NOT_RECORDED
    time = datetime.fromisoformat(when) if isinstance(when, str) else when
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def conclusion(chosen: Conclusion | None, writer: str, several: bool = False) -> str:
    if chosen is None:
        return "No conclusion has been entered."
    return CONCLUSIONS[chosen][0].format(writer, "them" if several else "it")


def timing(opinion: Opinion) -> str:
    """Whether it came before or after the program's result, as a phrase."""
    concluded = opinion.timing if opinion.conclusion else opinion.reasons_timing
    if concluded is Timing.UNRECORDED:
        return "recorded with no note of whether the program's result had been shown"
    phrase = f"recorded {_TIMINGS[concluded]}"
    if opinion.reasons and (concluded, opinion.reasons_timing) == (Timing.BEFORE, Timing.AFTER):
        return f"{phrase}, but its reasons were written or changed after"
    return phrase


def meaning(finding: Finding, writer: str, curve: Curve | None) -> str:
    """What the figure says about the two propositions, and never how probable either is."""
    if finding.verdict is Verdict.POSSIBLE_COPY:
        return "One may be a tracing, copy or paste of the other, or both may be images of one signature."
    if not finding.has_ratio:
        return "No likelihood ratio is given, so this supports neither proposition."
    usual, imitated = f"{writer} signed in their usual way", "it is an imitation"
    favoured, other = (usual, imitated) if finding.log10_lr >= 0 else (imitated, usual)
    times = format_lr(abs(finding.log10_lr))
    degree, link = ("as likely", "as") if times == "1.0" else (f"{times} times more likely", "than")
    sentences = [f"The degree of likeness found is about {degree} if {favoured} {link} if {other}."]
    if finding.verdict is Verdict.INCONCLUSIVE:
        sentences.append("That is too little to decide between them.")
    if finding.verdict is Verdict.DIFFERENT_WRITER:
        sentences.append("Their own altered hand can look the same.")
    if OTHER_MEDIUM in finding.reservations:
        sentences.append("Another medium alone could explain the departure, so it counts for little.")
    elif curve and finding.log10_lr in (curve.lower, curve.upper):
        sentences.append("The calibration data justify no stronger figure.")
    return " ".join(sentences)


def score(finding: Finding) -> str:
    return f"Score {finding.score:.3f}, threshold {finding.threshold:.3f}".replace("-", "−")


def place(scan: Scan) -> str:
    region = scan.region
    return f"page {region.page}, {region.width} × {region.height} pixels at x {region.x}, y {region.y}"


def resolution(scan: Scan, set_dpi: float | None) -> str:
    tagged = f"{scan.dpi:.0f} dpi by the file's tag" if scan.dpi else "resolution not in the file"
    return f"{set_dpi:.0f} dpi set from a scale ({tagged})" if set_dpi else tagged


def edits(scan: Scan) -> str:
    restored = sum(brush.restore for brush in scan.edits.brushes)
    erased = len(scan.edits.brushes) - restored
    turn = scan.edits.rotation
    steps = (
        scan.edits.straightening and scan.edits.straightening.description,
        erased and counted(erased, "eraser stroke"),
        restored and counted(restored, "restoring stroke"),
        turn and f"turned {abs(turn):g}° {'clockwise' if turn > 0 else 'anticlockwise'}",
    )
    return ", ".join(str(step) for step in steps if step)


def reading(scan: Scan) -> str:
    """Where on its file a signature is, and what was done to it."""
    return "; ".join(filter(None, (place(scan), edits(scan))))


def provenance(known: Provenance) -> str:
    return replace(known, signed_on=isolated(known.signed_on)).text or "date and origin not recorded"
