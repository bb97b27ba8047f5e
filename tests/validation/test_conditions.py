"""Each set's protocol, on small generated sets in the same layouts."""

import shutil

import numpy as np
import pytest
from PIL import Image

from sigdesk import SigDeskError
from sigdesk.simulate.paths import line_of, read_path
from sigdesk.validation.evaluation import evaluate
from sigdesk.validation.study import Study


def counts(folder, *references):
    rows = evaluate(Study((folder,), references=references)).rows()
    assert "results" not in rows  # no set is also taken for a corpus
    names = ("corpus", "references", "writers", "genuine_trials", "skilled_trials", "random_trials")
    return [tuple(row[name] for name in names) for row in rows["conditions"]]


def copy(files, folder):
    folder.mkdir(parents=True)
    for number, file in enumerate(files):
        shutil.copy(file, folder / f"{number:02}.png")


def test_each_sheet_in_turn_is_the_references_for_the_others(samples, tmp_path):
    (tmp_path / "pens" / "pages").mkdir(parents=True)
    rows = ["page,writer,kind,x,y,width,height"]
    for sheet, (kind, numbers) in enumerate([("genuine", (0, 1)), ("genuine", (2, 3, 4)), ("forged", (0,))]):
        page = Image.new("L", (1200, 1500), 246)
        for place, number in enumerate(numbers):
            crop = Image.fromarray(samples.pixels(number, kind == "forged"))
            page.paste(crop, (0, 500 * place))
            rows.append(f"{sheet}.png,001,{kind},0,{500 * place},{crop.width},{crop.height}")
        page.save(tmp_path / "pens" / "pages" / f"{sheet}.png", compress_level=1)
    (tmp_path / "pens" / "boxes.csv").write_text("\n".join(rows))
    assert counts(tmp_path, 3) == [("pens", 3, 1, 2, 1, 0)]


def test_short_names_are_counted_by_hand_and_only_test_hands(samples, samples_of, tmp_path):
    for name in ("0104", "0204", "0107"):
        copy(samples.files(3), tmp_path / "short" / name / "genuine")
        copy(samples.files(1, forged=True), tmp_path / "short" / name / "forged")
        copy(samples_of(2).files(2), tmp_path / "short" / name / "same-name")
    assert counts(tmp_path / "short", 3, 2) == [("short", 2, 1, 2 * 3, 2 * 3, 2 * 3 * 2)]


def test_paper_is_the_reference_for_each_screen(samples_of, tmp_path):
    for writer in (4, 9):
        for number, medium in enumerate(("paper", "tablet", "phone-1", "phone-2")):
            copy([samples_of(writer // 4).file(number)], tmp_path / "screens" / f"{writer:03}" / medium)
    assert counts(tmp_path, 1) == [("screens, tablet", 1, 2, 2, 0, 2), ("screens, phone", 1, 2, 4, 0, 4)]


def write_path(path, seed):
    time = np.linspace(0, 20, 150)
    x, y = 30 * time + 60 * np.cos(time), 80 * np.sin(time) * np.random.default_rng(seed).uniform(0.7, 1.3)
    path.parent.mkdir(parents=True, exist_ok=True)
    table = np.column_stack([time > 10, x, y, time, 0 * time])
    np.savetxt(path, table, delimiter=",", header="stroke,x,y,ms,pressure", comments="")


def test_the_first_sitting_is_the_references_for_the_later(tmp_path):
    for seed, kind in enumerate(["first"] * 2 + ["later"] * 3 + ["forged"]):
        write_path(tmp_path / "pen-paths" / "set" / "004" / kind / f"{seed}.csv", seed)
    assert counts(tmp_path, 2) == [("pen-paths", 2, 1, 3, 1, 0)]


def test_a_path_is_drawn_at_the_common_scale_with_its_lift(tmp_path):
    write_path(tmp_path / "a.csv", 0)
    strokes = read_path(tmp_path / "a.csv")
    places = np.argwhere(line_of(strokes))
    assert (len(strokes), np.sqrt(places.var(0).sum())) == (2, pytest.approx(128, rel=0.03))
    (tmp_path / "a.csv").write_text("x,y\n1,2\n")
    with pytest.raises(SigDeskError, match="not a pen path"):
        read_path(tmp_path / "a.csv")
