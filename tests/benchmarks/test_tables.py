from tests.benchmarks.__main__ import DOCS, PARTS, with_columns

PAGE = """Before
<!-- library -->
| Work | Usual | Ten times |
|---|---|---|
| Enroll | 1 s | 9 s |
| Help | 2 s |  |

After
"""


def test_measuring_one_size_again_keeps_the_other():
    page = with_columns(PAGE, "library", {"Usual": {"Enroll": "3 s", "Help": "4 s"}})
    assert page == PAGE.replace("1 s", "3 s").replace("2 s", "4 s")


def test_the_page_has_a_place_for_every_table():
    page = DOCS.read_text(encoding="utf-8")
    for part in PARTS:
        assert "| 1 s |\n" in with_columns(page, part, {"Trial": {"Enroll": "1 s"}})
