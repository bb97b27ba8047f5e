"""The examiner's tools, against worked examples."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QWidget

from sigdesk.casework import viewing
from sigdesk.casework.records import Look
from sigdesk.features.hot import matching_pixels
from sigdesk.gui.bench.layer import Layer, affine
from sigdesk.gui.bench.look import adjusted
from sigdesk.gui.session.views import BENCH, INSPECTOR, METHOD_PLOTS, PAGES


def pixels(image):
    return np.asarray(Image.fromqimage(image))


def shown(canvas):
    return pixels(canvas.grab().toImage())[4:-4, 4:-4, :3].astype(int)


def test_zoom_and_pan_are_linked_and_zoom_keeps_the_spot_under_the_pointer(bench):
    view = bench.go("Side by side")
    left, right = view.questioned.canvas, view.reference.canvas
    spot, scale = QPointF(90, 70), right.to_screen.m11()
    under = left.to_screen.inverted()[0].map(spot)
    bench.scroll(left, 240, spot)
    assert right.to_screen.m11() == pytest.approx(scale * 1.25**2)
    assert left.to_screen.map(under).toTuple() == pytest.approx(spot.toTuple())
    before = right.to_screen.dx()
    QTest.keyClick(left, Qt.Key.Key_Right)
    assert right.to_screen.dx() == pytest.approx(before - 30, abs=0.5)
    bench.keys("0")
    assert right.to_screen.m11() == pytest.approx(scale)


def test_the_ruler_reads_millimetres_and_follows_a_scale_set_by_hand(bench):
    pane = bench.go("Side by side").questioned
    bench.keys("R")
    bench.drag(pane.canvas, (100, 100), (400, 100))
    assert float(pane.ruler.reading.removesuffix(" mm")) == pytest.approx(25.4, abs=0.3)  # an inch at 300 dpi
    bench.choose("Set scale…", "Questioned")
    bench.drag(bench.dialog.view.canvas, (50, 50), (550, 50))
    bench.dialog.length.setValue(100)
    bench.press("Set scale")
    assert bench.state.item.set_dpi == pytest.approx(127, abs=0.5)
    assert float(pane.ruler.reading.removesuffix(" mm")) == pytest.approx(60, abs=0.8)
    assert not bench.state.examination.outdated


def test_the_protractor_reads_a_slope_and_then_an_angle(bench):
    pane = bench.go("Side by side").reference
    bench.press("Protractor")
    bench.drag(pane.canvas, (100, 180), (250, 30))
    assert float(pane.protractor.reading.split("°")[0]) == pytest.approx(45, abs=1)
    bench.drag(pane.canvas, (100, 180), (100, 20))
    assert pane.protractor.reading.endswith("between the lines")
    assert float(pane.protractor.reading.split("°")[0]) == pytest.approx(45, abs=1)


def test_arrows_are_drawn_by_mouse_or_keyboard_stored_and_undone(bench):
    def notes():
        bench.pause()
        return [each.note for each in bench.state.file.worksheet(*bench.state.pair).arrows]

    view = bench.go("Side by side")
    canvas = view.questioned.canvas
    bench.press("Arrow")
    bench.drag(canvas, (100, 40), (200, 90))
    bench.answer("blunt start")
    for key in (Qt.Key.Key_Space, Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Space):
        QTest.keyClick(canvas, key)
    bench.answer("pen lift")
    assert notes() == ["blunt start", "pen lift"]
    view.notes.list.setCurrentRow(0)
    bench.press("Remove note")
    assert notes() == ["pen lift"]
    bench.keys("Ctrl+Z")
    bench.keys("Ctrl+Z")
    assert notes() == ["blunt start"]
    bench.keys(QKeySequence.StandardKey.Redo)
    assert notes() == ["blunt start", "pen lift"]
    bench.drag(canvas, (100, 40), (200, 90))
    bench.set("About", "the item alone")
    bench.answer("a fold")
    assert notes() == ["blunt start", "pen lift"]
    assert bench.state.item.annotations[0].tip == pytest.approx((200, 90), abs=2)


def test_pointing_at_a_template_bin_lights_exactly_its_pixels(bench):
    plot = bench.go("HOT").plots[1]
    canvas = bench.go("Side by side").questioned.canvas
    for _ in range(3):
        QTest.keyClick(plot, Qt.Key.Key_Right)
    bench.settle()
    assert "Gradient template 3" in plot.accessibleDescription()
    signature = viewing.signature(bench.session.desk, bench.state.item.scan)
    assert np.array_equal(pixels(canvas.layers[1].sizes[0])[..., 3] > 0, matching_pixels(signature, 22))
    bench.go("Score")
    assert len(canvas.layers) == 1


def test_the_run_length_plots_follow_the_direction_and_read_out_values(bench):
    pane = bench.go("Run-lengths")
    pane.direction.setCurrentText("Vertical")
    plot = pane.plots["black"]
    assert plot.chart.title == "Black runs, vertical"
    share = plot.chart.series[-1].y[4]
    assert plot.describe(5.2, 0).splitlines()[::2] == ["Black run length 5", f"Questioned: {share:.3g}"]


def test_the_light_table_aligns_a_turned_copy_and_can_be_moved_faded_and_blinked(
    bench, reference_files, tmp_path
):
    def share_in_one_colour():
        picture = shown(table.canvas)
        ink = picture.min(2) < 140
        return np.mean(abs(picture[..., 0] - picture[..., 2])[ink] > 110)

    with Image.open(reference_files[0]) as image:
        image.rotate(8, Image.Resampling.BICUBIC, expand=True, fillcolor=246).save(tmp_path / "turned.png")
    bench.examine(tmp_path / "turned.png")
    table = bench.go("Light table")
    assert share_in_one_colour() < 0.25
    bench.drag(table.canvas, (50, 50), (65, 70))
    assert share_in_one_colour() > 0.7
    bench.press("Realign")
    assert share_in_one_colour() < 0.25
    table.opacity.setValue(0)
    picture = shown(table.canvas)
    assert (picture[..., 2] >= picture[..., 0]).all()  # only the blue reference is left
    bench.press("Blink")
    first = table.canvas.layers
    bench.wait(lambda: table.canvas.layers != first)
    assert len(first) == len(table.canvas.layers) == 1


def test_clicking_the_deviation_map_shows_that_spot_in_every_reference(bench):
    pane = bench.go("Deviation map")
    assert [pane.tiles.item(n).text() for n in range(pane.tiles.count())] == ["Questioned", "R1", "R2", "R3"]
    width = pane.canvas.layers[0].bounds.width()
    for x in (0.15 * width, 0.8 * width):
        bench.drag(pane.canvas, (x, 70), (x, 70))
        assert pane.spot.x() == pytest.approx(x, abs=40)
        assert all(holds_ink(pane.tiles.item(n)) for n in range(4))


def holds_ink(tile):
    picture = pixels(tile.icon().pixmap(72).toImage())[..., :3].copy()
    picture[28:44, 28:44] = 255  # the ring that marks the spot
    return picture.min() < 170


def test_no_close_up_is_blank_where_the_references_have_bare_paper(bench, samples_of):
    bench.examine(samples_of(2).file(0))
    pane = bench.go("Deviation map")
    width = pane.canvas.layers[0].bounds.width()
    for x in np.linspace(0, width, 5):
        bench.drag(pane.canvas, (x, 10), (x, 10))
        assert all(holds_ink(pane.tiles.item(n)) for n in range(4))


def test_the_chart_and_the_measurements_cover_the_references_in_use(bench):
    chart = bench.go("Chart")
    assert len(chart.canvas.layers) == 4
    assert "true relative size" in chart.scale.text()
    assert not any(
        a.bounds.intersects(b.bounds) for a in chart.canvas.layers for b in chart.canvas.layers if a is not b
    )
    bench.choose("Set aside…")
    bench.answer("a fax")
    assert len(chart.canvas.layers) == 3
    assert [row[0] for row in bench.go("Measurements").table.rows] == [
        "Width",
        "Height",
        "Proportion",
        "Slant",
    ]


def test_the_magnifier_and_inversion_change_only_what_is_shown(bench):
    canvas = bench.go("Side by side").questioned.canvas
    plain = shown(canvas)
    bench.keys("I")
    assert abs(255 - shown(canvas) - plain).max() <= 4
    bench.keys("I")
    bench.keys("M")
    QTest.keyClick(canvas, Qt.Key.Key_Left)
    changed = (shown(canvas) != plain).any(2)
    assert 150 < np.ptp(np.flatnonzero(changed.any(0))) < 190


def test_looks_on_a_worked_example():
    scan = np.array([[[200, 200, 200]] * 7 + [[180, 100, 190]]], np.uint8).repeat(8, 0)
    assert adjusted(scan, Look()).tolist() == scan.tolist()
    assert adjusted(scan, Look(channel=2))[0, -2:].tolist() == [200, 100]
    assert adjusted(scan, Look(channel=1, contrast=30))[0, -2:].tolist() == [200, 160]
    assert adjusted(scan, Look(channel=3, inverted=True))[0, -2:].tolist() == [55, 65]


def test_a_map_between_pixel_centres_keeps_corners_on_corners():
    doubling = np.array([[2, 0, 0.5], [0, 2, 0.5]])
    assert Layer.of(np.zeros((10, 20), np.uint8), affine(doubling)).bounds.getRect() == (0, 0, 40, 20)


def test_every_control_has_a_name_and_the_keyboard_reaches_it_on_a_small_screen(bench):
    for title in (*BENCH, *INSPECTOR, *METHOD_PLOTS, *PAGES):
        bench.choose(title.value)
        assert bench.window.minimumSizeHint().boundedTo(bench.window.size()) == bench.window.minimumSizeHint()
        assert bench.window.size().toTuple() == (1366, 700)
        for widget in bench.window.centralWidget().findChildren(QWidget):
            if not widget.isVisible() or widget.parent().inherits("QAbstractSpinBox") or widget.focusProxy():
                continue
            clickable = isinstance(widget, QAbstractButton) and not widget.parent().inherits("QLineEdit")
            if clickable or widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                assert widget.focusPolicy() & Qt.FocusPolicy.TabFocus, (title, widget)
                assert widget.accessibleName() or (clickable and widget.text()), (title, widget)
