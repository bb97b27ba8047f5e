"""Random use cases from two open connections, each of which edits what it last happened to read."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest

from sigdesk import SigDeskError
from sigdesk.casework import cases, closing, custody, export, grouping, opinions, review, writers
from sigdesk.casework.desk import Desk
from sigdesk.casework.records import Altered, Conclusion, Feature, Observation, Stale, Timing, Worksheet
from sigdesk.casework.results import results
from sigdesk.gui.session.state import Focus, State
from tests.desks import opine, store_finding


class Truth:
    """What must be in the registry, kept by plain bookkeeping on the use cases that succeeded."""

    def __init__(self):
        self.texts = {}
        """The last one saved under each key."""
        self.opinions = []
        self.findings = []
        """Each with the material that it was made on."""
        self.aside, self.turns, self.shown = set(), {}, set()
        self.closed = self.opinion_first = False

    def material(self, item_id, writer_id):
        return self.turns.get(item_id, 0), {one for one in self.aside if (one + 2) // 3 == writer_id}

    def leading(self, pair):
        own = [(one, then) for one, then in self.findings if (one.item_id, one.writer_id) == pair]
        current = [one for one, then in own if then == self.material(*pair)]
        return (current or [one for one, _ in own] or [None])[-1]


class User:
    """Each `do_` method is a use case. It returns early where the registry must refuse it."""

    def __init__(self, desk, truth, chance, serial):
        self.desk, self.truth, self.chance, self.serial = desk, truth, chance, serial
        self.refusals = 0
        self.do_look()

    def step(self):
        self.pair = self.chance.randint(1, 3), self.chance.randint(1, 2)
        name = self.chance.choice([name for name in dir(self) if name.startswith("do_")] + ["do_opine"] * 2)
        before = self.desk.revision()
        try:
            getattr(self, name)()
        except Altered:
            raise
        except SigDeskError:
            assert self.desk.revision() == before, "a refusal changes nothing"
            assert self.truth.closed or name in ("do_resolve", "do_reopen"), name

    def write(self, key, seen, save):
        """A write succeeds if, and only if, it replaces the text that its user saw."""
        text, stored = f"text{next(self.serial)}.", self.truth.texts.get(key, "")
        try:
            saved = save(text)
        except Stale as refusal:
            refused = refusal
        else:
            assert (seen, self.truth.closed) == (stored, False)
            self.truth.texts[key] = text
            return saved
        assert (seen != stored, stored in refused.stored, text in refused.yours) == (True, True, True)
        self.refusals += 1
        return self.do_look()

    def do_look(self):
        self.file, self.notes = cases.read(self.desk, 1), cases.bench_notes(self.desk, 1)

    def do_opine(self):
        reviewer, conclusion = self.chance.choice(["", "", "R"]), self.chance.choice(list(Conclusion))
        seen = self.file.opinion(*self.pair, reviewer)
        if saved := self.write(
            (*self.pair, reviewer),
            seen.reasons,
            lambda text: opine(self.desk, *self.pair, conclusion, text, reviewer, seen),
        ):
            assert saved.reasons_timing is (Timing.AFTER if self.pair in self.truth.shown else Timing.BEFORE)
            self.truth.opinions.append((saved, self.truth.material(*self.pair)))

    def do_edit_details(self):
        field, seen = self.chance.choice(["notes", "request"]), self.file.case.details
        self.write(
            field, getattr(seen, field), lambda text: cases.edit_details(self.desk, 1, {field: text}, seen)
        )

    def do_bench_notes(self):
        self.write("bench", self.notes, lambda text: cases.save_bench_notes(self.desk, 1, text, self.notes))

    def do_worksheet(self):
        def save(text):
            opinions.save_worksheet(
                self.desk, Worksheet(*self.pair, (Observation(Feature.SLANT, None, text),)), seen
            )

        seen = self.file.worksheet(*self.pair)
        self.write(("sheet", self.pair), seen.observation(Feature.SLANT).note, save)

    def do_examine(self):
        found = store_finding(self.desk, *self.pair, log10_lr=next(self.serial) / 50 + 1)
        self.truth.findings.append((found, self.truth.material(*self.pair)))
        if not self.truth.opinion_first:
            self.truth.shown.add(self.pair)

    def do_set_aside_or_reinstate(self):
        reference_id = self.chance.choice([1, 4])
        if reference_id in self.truth.aside:
            writers.reinstate(self.desk, reference_id)
        else:
            writers.set_aside(self.desk, reference_id, "Faint")
        self.truth.aside ^= {reference_id}

    def do_turn(self):
        item_id, scan = self.pair[0], self.desk.items.get(self.pair[0]).scan
        turn = 5.0 - scan.edits.rotation
        self.desk.items.set_scan(item_id, replace(scan, edits=replace(scan.edits, rotation=turn)))
        self.truth.turns[item_id] = turn

    def do_rename(self):
        writers.rename(self.desk, self.pair[1], f"Writer{next(self.serial)}")

    def do_change_mode(self):
        cases.edit_details(self.desk, 1, {"opinion_first": not self.truth.opinion_first})
        self.truth.opinion_first = not self.truth.opinion_first
        if not self.truth.opinion_first:
            self.truth.shown |= {(one.item_id, one.writer_id) for one, _ in self.truth.findings}

    def do_regroup(self):
        grouping.regroup(self.desk, 1, [self.chance.sample([1, 2, 3], 2)])

    def do_resolve(self):
        review.resolve(self.desk, 1, [self.pair], "Settled.")

    def do_close(self):
        if self.chance.random() < 0.3:
            closing.close(self.desk, 1, override=True)
            self.truth.closed = True

    def do_reopen(self):
        closing.reopen(self.desk, 1, "More work")
        self.truth.closed = False

    def do_open_window(self):
        state, truth = State.read(self.desk, Focus(1, self.pair[1], self.pair[0])), self.truth
        examined = {(one.item_id, one.writer_id) for one, _ in truth.findings}
        truth.shown |= {pair for pair in examined if (*pair, "") in truth.texts}
        expected = truth.leading(self.pair) if self.pair in truth.shown else None
        assert (state.damage, state.examination and state.examination.id) == ([], expected and expected.id)


@pytest.mark.parametrize("seed", range(2))
def test_window_results_and_report_agree_and_no_saved_text_is_lost(suspects, pages_of, seed):
    truth, chance, serial = Truth(), random.Random(seed), count()
    with Desk(suspects.folder) as second:
        users = [User(desk, truth, chance, serial) for desk in (suspects, second)]
        for _ in range(250):
            chance.choice(users).step()
        assert sum(user.refusals for user in users) > 3, "the two must have crossed"
        rows = results(second, 1)
        with suppress(SigDeskError):
            closing.reopen(second, 1, "To report")
        report = export.prepare_report(second, 1, short=True)
    file, text = cases.read(suspects, 1), " ".join(pages_of(report.pdf))
    assert custody.check(suspects) == []
    assert [(one.id, one.text, bool(one.stale)) for one in file.versions] == [
        (one.id, one.text, then != truth.material(one.item_id, one.writer_id)) for one, then in truth.opinions
    ]
    assert (file.case.details.notes, cases.bench_notes(suspects, 1)) == (
        truth.texts["notes"],
        truth.texts["bench"],
    )
    assert truth.texts["bench"] not in text
    assert all(one.reasons in text for one in file.opinions if not one.reviewer)
    leaders = {pair: truth.leading(pair) for pair in file.examined}
    assert {row["finding"] for row in rows if row["leads"]} == {one.id for one in leaders.values()}
    for (item_id, writer_id), one in leaders.items():
        assert State.read(suspects, Focus(1, writer_id, item_id)).examination.id == one.id
        assert report.file.leading(item_id, writer_id).id == one.id
        assert one.finding.figure.partition(":")[0] in text
        assert file.writers[writer_id].name in text
