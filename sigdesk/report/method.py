"""The annexes on how the findings were made, and on the audit trail."""

from collections.abc import Iterator
from itertools import groupby

from sigdesk import __version__
from sigdesk.checks.copies import COPY_CLOSENESS
from sigdesk.checks.suitability import LEAST_RADIUS, MOST_CROSSED
from sigdesk.evidence.recipe import todays_recipe
from sigdesk.findings.recipe import DEFAULT_METHOD, UNRECORDED, Recipe
from sigdesk.findings.wording import SUPERSEDED
from sigdesk.methods.strokes.verifier import COMPARED, strokes_version
from sigdesk.registry.records import AuditEntry
from sigdesk.report import wording
from sigdesk.report.blocks import Block, Text, block, heading, joined, paragraph, strong, table, warning
from sigdesk.report.record import CaseRecord
from sigdesk.scans.signature import RADIUS
from sigdesk.words import ranges

_DESCRIBED = ("decoding", "cleaning", "checks", "network")
"""The parts of a recipe on which this version's account and illustrations depend."""


def method(record: CaseRecord) -> Iterator[Block]:
    made_with: dict[Recipe, list[int]] = {}
    for each in record.file.examinations:
        made_with.setdefault(each.finding.recipe, []).append(each.id)
    yield block(
        "method",
        1,
        program=__version__,
        methods=list(dict.fromkeys(recipe.method for recipe in made_with)),
        compared=COMPARED,
        radius=f"{RADIUS:g}",
        least_radius=f"{LEAST_RADIUS:g}",
        most_crossed=f"{MOST_CROSSED:.0%}",
        copy=f"{COPY_CLOSENESS:g}",
    )
    if not made_with:
        return
    yield heading("What each finding was made with", 3)
    rows = ([ranges("", numbers), _recipe(recipe)] for recipe, numbers in made_with.items())
    yield from table({"Findings": 20, "Versions, as recorded at the time": 80}, rows, size=8)
    if any(map(_changed, made_with)):
        yield paragraph(
            "Where this version differs, the account above and the illustrations are this version's. "
            "The scores, ratios and error rates are the findings' own.",
            small=True,
        )
    yield heading("Whose signatures the figures rest on", 3)
    for name in dict.fromkeys(recipe.calibration for recipe in made_with):
        held = record.calibration(name)
        population = held.population if held else "It is not held in this registry, so it is not plotted."
        yield paragraph(strong(f"Calibration {name}."), population, small=True)


def audit_trail(record: CaseRecord) -> Iterator[Block]:
    yield paragraph(
        "Each entry in the registry carries a hash of itself and all before it, so none can be changed or "
        "removed without changing the last. Gaps in the numbers are entries on other matters. Entries keep "
        "the words, names and labels of their time.",
        small=True,
    )
    rows = (_entries(list(run)) for _, run in groupby(record.audit, key=lambda each: (each.who, each.what)))
    yield from table({"Entry": 5.5, "When (UTC)": 16, "Who": 7.5, "What": 71}, rows, size=6.5)


def _entries(run: list[AuditEntry]) -> list[Text]:
    """One row for entries that repeat each other, as saving while typing makes them."""
    ends = run if len(run) == 1 else [run[0], run[-1]]
    return [
        " to ".join(str(each.number) for each in ends),
        " to ".join(wording.moment(each.when).removesuffix(" UTC") for each in ends),
        run[0].who,
        run[0].what + (f" ({len(run)} times)" if len(run) > 1 else ""),
    ]


def _changed(recipe: Recipe) -> list[str]:
    today = todays_recipe(
        recipe.method,
        strokes_version() if recipe.method == DEFAULT_METHOD else recipe.network,
        recipe.calibration,
    )
    return [str(each) for each in recipe.differences(today) if each.part in _DESCRIBED]


def _recipe(recipe: Recipe) -> Text:
    changed = _changed(recipe)
    return joined(
        " ",
        "; ".join(f"{part} {version or UNRECORDED}" for part, version in recipe.parts.items()) + ".",
        warning(SUPERSEDED.sentence if recipe.superseded else ""),
        f"This version differs in {', '.join(changed)}." if changed else "",
    )
