"""Findings and records in words that a reader without statistics can follow."""

from datetime import UTC, datetime

from sigdesk.evidence.calibration import Curve
from sigdesk.findings.finding import Finding, Verdict
from sigdesk.findings.wording import format_lr
from sigdesk.registry.records import Acquisition, Conclusion, Examination, Medium, Provenance, Scan
from sigdesk.report.glyphs import isolated
from sigdesk.words import counted

_CONCLUSIONS = {
    Conclusion.IDENTIFICATION: "Identification: {} wrote it.",
    Conclusion.STRONG_PROBABILITY: "Strong probability that {} wrote it.",
    Conclusion.PROBABLE: "{} probably wrote it.",
    Conclusion.INDICATIONS: "Indications, though weak, that {} wrote it.",
    Conclusion.NO_CONCLUSION: "No conclusion on whether {} wrote it.",
    Conclusion.INDICATIONS_DID_NOT: "Indications, though weak, that {} did not write it.",
    Conclusion.PROBABLY_DID_NOT: "{} probably did not write it.",
    Conclusion.STRONG_PROBABILITY_DID_NOT: "Strong probability that {} did not write it.",
    Conclusion.ELIMINATION: "Elimination: {} did not write it.",
}


def moment(when: datetime | str) -> str:
    time = datetime.fromisoformat(when) if isinstance(when, str) else when
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def conclusion(chosen: Conclusion | None, writer: str) -> str:
    return "" if chosen is None else _CONCLUSIONS[chosen].format(isolated(writer))


def statement(examination: Examination) -> str:
    """The likelihood ratio in number and words, or the reason there is none."""
    if copied := examination.copied_reference:
        return (
            f"No likelihood ratio: it superimposes on {copied.label} more closely than a person can repeat."
        )
    return examination.finding.statement


def meaning(examination: Examination, curve: Curve | None) -> str:
    """What the figure says about the two propositions, and never how probable either is."""
    finding = examination.finding
    if finding.verdict is Verdict.POSSIBLE_COPY:
        return "One may be a tracing, copy or paste of the other, or both may be images of one signature."
    if finding.reason:
        return "No likelihood ratio is given, so this supports neither proposition."
    usual = f"{isolated(examination.writer_name)} signed in their usual way"
    imitated = "someone else imitated the signature"
    favoured, other = (usual, imitated) if finding.log10_lr >= 0 else (imitated, usual)
    times = format_lr(abs(finding.log10_lr))
    degree, link = ("as likely", "as") if times == "1.0" else (f"{times} times more likely", "than")
    sentences = [f"The degree of likeness found is about {degree} if {favoured} {link} if {other}."]
    if finding.verdict is Verdict.INCONCLUSIVE:
        sentences.append("That is too little to decide between them.")
    if finding.verdict is Verdict.DIFFERENT_WRITER:
        sentences.append("Disguise or illness can look the same.")
    if curve and finding.log10_lr in (curve.lower, curve.upper):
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
        erased and counted(erased, "eraser stroke"),
        restored and counted(restored, "restoring stroke"),
        turn and f"turned {abs(turn):g}° {'clockwise' if turn > 0 else 'anticlockwise'}",
    )
    return ", ".join(str(step) for step in steps if step)


def provenance(known: Provenance) -> str:
    stated = (
        known.signed_on and f"signed {isolated(known.signed_on)}",
        known.acquisition is not Acquisition.UNKNOWN and known.acquisition,
        known.medium is not Medium.UNKNOWN and known.medium,
    )
    return ", ".join(str(part) for part in stated if part) or "date and origin not recorded"
