"""How each verdict is shown: by a symbol as well as a colour."""

from sigdesk.casework.records import Examination
from sigdesk.findings.finding import Verdict
from sigdesk.findings.wording import format_lr

# The icon and its colour.
STYLES = {
    Verdict.SAME_WRITER: ("equal", "same"),
    Verdict.DIFFERENT_WRITER: ("not-equal-variant", "different"),
    Verdict.INCONCLUSIVE: ("help", "muted"),
    Verdict.POSSIBLE_COPY: ("content-copy", "copy"),
}


def brief(examination: Examination) -> str:
    if examination.outdated:
        return "outdated"
    finding = examination.finding
    if finding.superseded:
        return "superseded"
    if finding.verdict is Verdict.POSSIBLE_COPY:
        return "copy?"
    return f"LR {format_lr(finding.log10_lr)}" if finding.has_ratio else "no LR"
