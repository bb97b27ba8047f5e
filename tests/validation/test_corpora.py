import shutil

import pytest

from sigdesk import SigDeskError
from sigdesk.validation.corpora import load_corpora, split_of
from sigdesk.validation.fitted import fingerprints, split_for

LAYOUTS = {
    "cedar": ("full_org/original_{w}_{n}.png", "full_forg/forgeries_{w}_{n}.png"),
    "bengali": ("Bengali/{w:03}/B-S-{w}-G-{n:02}.tif", "Bengali/{w:03}/B-S-{w:03}-F-{n:02}.tif"),
    "hindi": ("Hindi/{w:03}/H-S-{w}-G-{n:02}.tif", "Hindi/{w:03}/H-S-{w}-F-{n:02}.TIF"),
    "gpds": ("{w:03}/c-{w:03}-{n:02}.bmp", "{w:03}/cf-{w:03}-{n:02}.bmp"),
    "mcyt": ("{w:04}/{w:04}v{n:02}.bmp", "{w:04}/{w:04}f{n:02}.bmp"),
    "Лаборатория [1]": ("{w:03}/genuine/{n}.jpg", "{w:03}/Forged/{n}.JPEG"),
}


def lay_out(folder, name, writers=(2, 10)):
    for pattern, count in zip(LAYOUTS[name], (3, 2), strict=True):
        for path in (folder / pattern.format(w=w, n=n) for w in writers for n in range(count)):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(str(path).encode())
            (path.parent / "Thumbs.db").touch()
            (path.parent / f"._{path.name}").touch()
    return folder


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_is_recognised(name, tmp_path):
    (corpus,) = load_corpora([lay_out(tmp_path / "Лаборатория [1]", name)])
    assert corpus.name == name
    assert [(w.name, len(w.genuine), len(w.forged)) for w in corpus.writers] == [("002", 3, 2), ("010", 3, 2)]


def test_a_folder_may_hold_several_corpora_and_namesakes_stay_apart(tmp_path):
    for home, name in (
        ("a", "bengali"),
        ("a", "hindi"),
        ("b/own", "Лаборатория [1]"),
        ("c/own", "Лаборатория [1]"),
    ):
        lay_out(tmp_path / home, name)
    assert [corpus.name for corpus in load_corpora([tmp_path])] == ["bengali", "hindi", "own", "own (4)"]


def test_duplicates_are_dropped_and_counted(tmp_path):
    lay_out(tmp_path, "gpds")
    for copy in ("002/c-002-09.bmp", "002/cf-002-09.bmp", "010/c-010-09.bmp"):
        shutil.copy(tmp_path / "002/c-002-00.bmp", tmp_path / copy)
    (corpus,) = load_corpora([tmp_path, tmp_path])
    assert corpus.duplicates == 3
    assert [(len(w.genuine), len(w.forged)) for w in corpus.writers] == [(3, 2), (3, 2)]


def test_an_unknown_folder_is_refused_with_the_layouts(tmp_path):
    (tmp_path / "scan.png").touch()
    with pytest.raises(SigDeskError, match=r"genuine/.*CEDAR.*BHSig260.*GPDS.*MCYT"):
        load_corpora([tmp_path])
    with pytest.raises(SigDeskError, match="not a folder"):
        load_corpora([tmp_path / "missing"])


def test_a_laboratorys_writers_are_all_unseen_even_under_a_known_name(tmp_path):
    (corpus,) = load_corpora([lay_out(tmp_path / "cedar", "Лаборатория [1]", writers=range(1, 11))])
    assert {split_for(corpus, writer) for writer in corpus.writers} == {"test"}
    calibrated_on = fingerprints(corpus.writers[0])
    assert [split_for(corpus, writer, calibrated_on) for writer in corpus.writers[:2]] == [
        "calibration",
        "test",
    ]


def test_the_owners_files_of_a_fitted_corpus_go_by_writer_number(tmp_path):
    (corpus,) = load_corpora([lay_out(tmp_path, "cedar", writers=(1, 4, 8))])
    assert [split_for(corpus, writer) for writer in corpus.writers] == ["training", "test", "calibration"]


def test_fitted_writers_are_known_by_their_files(corpora, tmp_path):
    (dutch,) = load_corpora([corpora / "dutch"])
    assert [split_for(dutch, w) for w in dutch.writers] == [split_of(int(w.name)) for w in dutch.writers]
    (tmp_path / "004" / "genuine").mkdir(parents=True)
    shutil.copy(dutch.split("training")[0].genuine[-1].path, tmp_path / "004" / "genuine")
    (renamed,) = load_corpora([tmp_path])
    assert split_for(renamed, renamed.writers[0]) == "training"
