"""A writer's enrolled references, and the examination of a questioned signature against them."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from os import PathLike
from weakref import ref

from sigdesk.checks.copies import distinct, find_copy
from sigdesk.checks.suitability import is_crossed_by_print, reference_faults, unsuitable
from sigdesk.errors import SigDeskError
from sigdesk.evidence.calibration import Calibration, Curve
from sigdesk.evidence.material import fitting_rates, traits
from sigdesk.evidence.recipe import todays_recipe
from sigdesk.findings.finding import DECISIVE_LOG10_LR, Finding
from sigdesk.findings.outcome import Cause, Copy, Ratio, Withheld
from sigdesk.findings.rates import MeasuredRates, Trait
from sigdesk.findings.usage import WhyUnused
from sigdesk.findings.wording import FAULTS, two_groups_note
from sigdesk.methods.strokes.deviation import Deviation, deviation
from sigdesk.methods.strokes.network import SHIPPED, Network
from sigdesk.methods.verifier import DEFAULT_METHOD, verifier_class
from sigdesk.scans.folders import expand
from sigdesk.scans.reading import read_signature
from sigdesk.scans.signature import Signature
from sigdesk.threads import serial_blas

Source = Signature | str | PathLike[str]
_Known = tuple[ref[Signature], ...]


class Model:
    """One method fitted to one writer. Safe to examine with from several threads."""

    @serial_blas()
    def __init__(
        self,
        references: Iterable[Signature],
        method: str = DEFAULT_METHOD,
        forgeries: Iterable[Signature] = (),
        calibration: Calibration | None = None,
        network: Network = SHIPPED,
        counted: Sequence[int] | None = None,
    ) -> None:
        """`counted` saves finding `self.counted` again, where it is known."""
        self.references = tuple(references)
        self.method, self.network = method, network
        if not self.references:
            raise SigDeskError("A writer needs at least one reference signature.")
        # The checks' results are kept with the signature, since every method's finding asks the same. The
        # references are held weakly there, or every signature would keep alive all that it ever met.
        self._known = tuple(map(ref, self.references))
        self.counted = distinct(self.references) if counted is None else list(counted)
        """The positions of the references that count: near-duplicates count once."""
        self._counted = [self.references[n] for n in self.counted]
        self._verifier = verifier_class(method)(self._counted, list(forgeries), network)
        self.uses_forgeries = self._verifier.uses_forgeries
        self.calibration = calibration or Calibration.shipped()
        self.recipe = todays_recipe(method, self._verifier.version, self.calibration.id)
        self.curve = self._curve(len(self.counted))
        """For all the references that count. A finding may rest on fewer: those of one form."""
        self._rates = self.calibration.curves(method, self.uses_forgeries).rates

    def _curve(self, references: int) -> Curve:
        verifier = self._verifier
        return self.calibration.curve(self.method, references, verifier.uses_forgeries, verifier.version)

    @property
    def rates(self) -> tuple[tuple[MeasuredRates, ...], tuple[Trait, ...]]:
        """The error rates that fit references like these, and the traits that none covers."""
        return fitting_rates(self._rates, len(self._counted), traits(self._counted))

    @property
    @serial_blas()
    def groups(self) -> tuple[tuple[int, ...], ...]:
        """The positions in each of two groups that the references fall into; empty if they are one."""
        return tuple(tuple(self.counted[n] for n in group) for group in self._verifier.groups())

    @property
    def notes(self) -> list[str]:
        """What is poor about the references, a sentence each."""
        return self.notes_naming([each.name or f"Reference {n}" for n, each in enumerate(self.references, 1)])

    @serial_blas()
    def notes_naming(self, names: Sequence[str]) -> list[str]:
        """As `notes`, with these names for the references."""
        groups = [[names[position] for position in group] for group in self.groups]
        notes = [two_groups_note(groups)] if groups else []
        unlike = [self.counted[n] for n in self._verifier.unlike(self.curve.score_at(-DECISIVE_LOG10_LR))]
        for position, reference in enumerate(self.references):
            called = names[position]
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
        # The network runs outside Python's lock, so looking for a copy costs no time on a second core.
        with ThreadPoolExecutor(1) as beside:
            copied = beside.submit(signature.derived, _copy_of, self._known)
            judgement = self._verifier.judge(signature)
        judgement = judgement.among(self.counted, len(self.references), WhyUnused.COPY)
        found = traits([self.references[position] for position in judgement.used], signature)
        other_medium = Trait.OTHER_MEDIUM in found
        curve = self._curve(judgement.references).for_medium(other_medium)
        ratio = Ratio(curve.log10_lr(judgement.score))
        return Finding(
            self._check(signature, copied.result(), ratio) or judgement.obstacle or ratio,
            judgement.score,
            curve.threshold,
            self.recipe,
            judgement.references,
            judgement.used,
            judgement.unused,
            judgement.one_group,
            self.uses_forgeries,
            *fitting_rates(self._rates, judgement.references, found),
            other_medium=other_medium,
        )

    def _check(self, signature: Signature, copied: int | None, ratio: Ratio) -> Copy | Withheld | None:
        if copied is not None:
            return Copy(copied)
        if is_crossed_by_print(signature) and ratio.log10_lr < DECISIVE_LOG10_LR:
            return Withheld(Cause.INSEPARABLE)
        return signature.derived(_unsuitable, self._known, self.network)

    @serial_blas()
    def deviation(self, questioned: Source) -> Deviation:
        """Where its strokes depart from the references'. It is the same whatever the method."""
        return deviation(_read(questioned), self.references, self.network)


@serial_blas()
def enroll(
    references: Source | Iterable[Source],
    method: str = DEFAULT_METHOD,
    forgeries: Source | Iterable[Source] = (),
    calibration: Calibration | None = None,
) -> Model:
    """Fits a method to a writer's known signatures: files, folders of them, or Signatures."""
    verifier_class(method)  # a misspelt method fails before any file is read
    return Model(read_all(references), method, read_all(forgeries), calibration)


def _copy_of(signature: Signature, known: _Known) -> int | None:
    return find_copy(signature, _held(known))


def _unsuitable(signature: Signature, known: _Known, network: Network) -> Withheld | None:
    return unsuitable(signature, _held(known), network)


def _held(known: _Known) -> list[Signature]:
    return [reference for each in known if (reference := each())]


def _read(source: Source) -> Signature:
    return source if isinstance(source, Signature) else read_signature(source)


def read_all(sources: Source | Iterable[Source]) -> list[Signature]:
    signatures: list[Signature] = []
    for source in [sources] if isinstance(sources, Signature | str | PathLike) else sources:
        signatures += [source] if isinstance(source, Signature) else map(read_signature, expand([source]))
    return signatures
