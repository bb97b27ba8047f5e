"""A writer's enrolled references, and the examination of a questioned signature against them."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from os import PathLike

from sigdesk.checks.copies import distinct, find_copy
from sigdesk.checks.suitability import reference_faults, unsuitable
from sigdesk.errors import SigDeskError
from sigdesk.evidence.calibration import Calibration, Curve
from sigdesk.evidence.recipe import todays_recipe
from sigdesk.findings.finding import DECISIVE_LOG10_LR, Finding
from sigdesk.findings.outcome import Copy, Ratio, Withheld
from sigdesk.findings.usage import WhyUnused
from sigdesk.findings.wording import FAULTS
from sigdesk.methods.strokes.deviation import Deviation, deviation
from sigdesk.methods.verifier import DEFAULT_METHOD, verifier_class
from sigdesk.scans.folders import expand
from sigdesk.scans.reading import read_signature
from sigdesk.scans.signature import Signature
from sigdesk.threads import serial_blas

Source = Signature | str | PathLike[str]


class Model:
    """One method fitted to one writer. Safe to examine with from several threads."""

    @serial_blas()
    def __init__(
        self,
        references: Iterable[Signature],
        method: str = DEFAULT_METHOD,
        forgeries: Iterable[Signature] = (),
        calibration: Calibration | None = None,
    ) -> None:
        self.references = tuple(references)
        self.method = method
        if not self.references:
            raise SigDeskError("A writer needs at least one reference signature.")
        self.counted = distinct(self.references)
        """The positions of the references that count: near-duplicates count once."""
        self._verifier = verifier_class(method)([self.references[n] for n in self.counted], list(forgeries))
        self.calibration = calibration or Calibration.shipped()
        self.recipe = todays_recipe(method, self._verifier.version, self.calibration.id)
        self.curve = self._curve(len(self.counted))
        """For all the references that count. A finding may rest on fewer: those of one form."""

    def _curve(self, references: int) -> Curve:
        verifier = self._verifier
        return self.calibration.curve(self.method, references, verifier.uses_forgeries, verifier.version)

    @property
    @serial_blas()
    def notes(self) -> list[str]:
        """What is poor about the references, a sentence each."""
        notes = []
        unlike = [self.counted[n] for n in self._verifier.unlike(self.curve.score_at(-DECISIVE_LOG10_LR))]
        for position, reference in enumerate(self.references):
            called = reference.name or f"Reference {position + 1}"
            if position not in self.counted:
                notes.append(f"{called} superimposes on another reference, so the two count once.")
            if position in unlike:
                notes.append(f"{called} is unlike the other references; check that it is this writer's.")
            notes += [f"{called}: {FAULTS[fault]}." for fault in reference_faults(reference)]
        return notes

    @serial_blas()
    def reference_scores(self) -> list[float]:
        """Each counted reference's score against the others."""
        return self._verifier.reference_scores()

    @serial_blas()
    def examine(self, questioned: Source) -> Finding:
        signature = _read(questioned)
        # The network runs outside Python's lock, so the checks cost no extra time on a second core.
        with ThreadPoolExecutor(1) as beside:
            checks = beside.submit(self._check, signature)
            judgement = self._verifier.judge(signature)
        judgement = judgement.among(self.counted, len(self.references), WhyUnused.COPY)
        curve = self._curve(judgement.references)
        return Finding(
            checks.result() or judgement.obstacle or Ratio(curve.log10_lr(judgement.score)),
            judgement.score,
            curve.threshold,
            self.recipe,
            judgement.references,
            judgement.used,
            judgement.unused,
            judgement.one_group,
            self._verifier.uses_forgeries,
        )

    def _check(self, signature: Signature) -> Copy | Withheld | None:
        copied = find_copy(signature, self.references)
        return unsuitable(signature, self.references) if copied is None else Copy(copied)

    @serial_blas()
    def deviation(self, questioned: Source) -> Deviation:
        """Where its strokes depart from the references'. It is the same whatever the method."""
        return deviation(_read(questioned), self.references)


@serial_blas()
def enroll(
    references: Source | Iterable[Source],
    method: str = DEFAULT_METHOD,
    forgeries: Source | Iterable[Source] = (),
    calibration: Calibration | None = None,
) -> Model:
    """Fits a method to a writer's known signatures: files, folders of them, or Signatures."""
    verifier_class(method)  # a misspelt method fails before any file is read
    return Model(_read_all(references), method, _read_all(forgeries), calibration)


def _read(source: Source) -> Signature:
    return source if isinstance(source, Signature) else read_signature(source)


def _read_all(sources: Source | Iterable[Source]) -> list[Signature]:
    signatures: list[Signature] = []
    for source in [sources] if isinstance(sources, Signature | str | PathLike) else sources:
        signatures += [source] if isinstance(source, Signature) else map(read_signature, expand([source]))
    return signatures
