"""From Python: the methods, each kind of document, grouping and the overview."""

import sigdesk
from sigdesk.casework import cases, examination, items
from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.casework.overview import overview
from sigdesk.methods.verifier import DEFAULT_METHOD, METHODS
from tests.benchmarks import inputs
from tests.benchmarks.inputs import signature_files
from tests.benchmarks.timing import timed


def measure(workspace, times):
    for method in METHODS:  # loads the libraries and networks
        sigdesk.enroll(signature_files(workspace, 0, 2), method).examine(*signature_files(workspace, 0, 1, 2))
    yield from methods(workspace, times)
    yield from documents(workspace, times)
    hands = [file for seed in range(20, 25) for file in signature_files(workspace, seed, 4 * times)]
    yield "`sigdesk.group`, 20 files", str(timed(sigdesk.group, hands))
    yield from big_case(workspace, times)


def methods(workspace, times):
    references, questioned = signature_files(workspace, 1, 10 * times), signature_files(workspace, 1, 10, 200)
    for method in METHODS if times == 1 else [DEFAULT_METHOD]:
        models = []
        taken = timed(lambda method=method, models=models: models.append(sigdesk.enroll(references, method)))
        yield f"`sigdesk.enroll`, 10 references, `{method}`", str(taken)
        taken = timed(list, map(models[0].examine, questioned)) / len(questioned)
        yield f"File to verdict, 10 references, `{method}`", str(taken)


def documents(workspace, times):
    dpi = round(300 * times**0.5)
    letter, _ = inputs.letter_file(workspace / "letter.jpg", dpi)
    sigdesk.locate(inputs.letter_file(workspace / "first.jpg", 100)[0])
    yield "`sigdesk.locate`, an A4 letter of 9 megapixels", str(timed(sigdesk.locate, letter))
    sheet = inputs.specimen_sheet(workspace / "sheet.png", 8 * times)
    found = []
    taken = timed(lambda: found.extend(sigdesk.locate(sheet)))
    yield "`sigdesk.locate`, a sheet of 8 specimens", f"{taken}; {len(found)} found"
    photograph = inputs.photograph(workspace / "photograph.jpg", 3 * times)
    yield "`sigdesk.locate`, a letter photographed at 3 megapixels", str(timed(sigdesk.locate, photograph))
    compact = inputs.compact_pdf(workspace / "compact.pdf", 3 * times)
    yield "`sigdesk.locate`, 3 PDF pages with their writing in masks", str(timed(sigdesk.locate, compact))


def big_case(workspace, times):
    with Desk(workspace / "registry") as desk:
        case = cases.open_case(desk, "1").id
        added = [
            each.item.id for each in items.add_items(desk, case, signature_files(workspace, 1, 50 * times))
        ]
        for seed in range(30, 35):
            items.compare_with(
                desk, added, enroll(desk, str(seed), signature_files(workspace, seed, 2)).writer.id
            )
        yield (
            "Examine 50 items against 5 writers of 2 references",
            str(timed(list, examination.examine_case(desk, case))),
        )
    with Desk(workspace / "registry") as desk:
        for when in ("on opening it", "again"):
            yield (
                f"Read that case and make its overview, {when}",
                str(timed(lambda: overview(cases.read(desk, case)))),
            )
