import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigdesk.findings.finding import Finding, Verdict, format_lr, strength


@pytest.mark.parametrize(
    ("log10_lr", "verdict", "statement"),
    [
        (0.0, "inconclusive", "LR 1.0: no support for either proposition"),
        (-0.01, "inconclusive", "LR 1.0: no support for either proposition"),
        (0.5, "inconclusive", "LR 3.1: weak support for the same writer"),
        (0.999, "inconclusive", "LR 9.9: weak support for the same writer"),
        (1.0, "same-writer", "LR 10: moderate support for the same writer"),
        (-1.0, "different-writer", "LR 1/10: moderate support for a different writer"),
        (2.54, "same-writer", "LR 340: moderately strong support for the same writer"),
        (-3.0, "different-writer", "LR 1/1,000: strong support for a different writer"),
    ],
)
def test_the_scale(log10_lr, verdict, statement):
    finding = Finding(Verdict.of(log10_lr), log10_lr, 0.0, 0.0)
    assert (finding.verdict, finding.statement) == (verdict, statement)


@given(st.floats(0, 4))
def test_the_number_never_overstates_and_agrees_with_the_words(log10_lr):
    shown = float(format_lr(log10_lr).replace(",", ""))
    assert 0.9 * 10**log10_lr < shown <= 10**log10_lr * (1 + 1e-8)
    assert ("weak" in strength(log10_lr)) == (2 <= shown < 10)
