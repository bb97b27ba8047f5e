"""Every page and tab that can be brought to the front."""

from enum import Enum


class View(Enum):
    """The value is the title."""

    CASEWORK = "Casework"
    VALIDATION = "Validation lab"

    EXAMINATION = "Examination"
    CASE = "Case details"
    EXHIBITS = "Exhibits"
    REFERENCES = "References"
    GROUPS = "Groups"
    OVERVIEW = "Overview"
    RESULTS = "Results"
    REVIEW = "Review and closing"
    AUDIT = "Audit trail"

    SIDE_BY_SIDE = "Side by side"
    LIGHT_TABLE = "Light table"
    DEVIATION = "Deviation map"
    CHART = "Chart"
    MEASUREMENTS = "Measurements"

    SCORE = "Score"
    OTHER_METHODS = "Other methods"
    WORKSHEET = "Worksheet"
    OPINION = "Your opinion"

    SECOND_OPINIONS = "Second opinions"
    RUN_LENGTHS = "Run-lengths"
    HOT = "HOT"

    @property
    def path(self) -> tuple["View", ...]:
        """The views that hold this one, outermost first, and then itself."""
        holder = next((holder for holder, held in _HELD.items() if self in held), None)
        return (*holder.path, self) if holder else (self,)


PAGES = (
    View.EXAMINATION,
    View.CASE,
    View.EXHIBITS,
    View.REFERENCES,
    View.GROUPS,
    View.OVERVIEW,
    View.RESULTS,
    View.REVIEW,
    View.AUDIT,
)
BENCH = (View.SIDE_BY_SIDE, View.LIGHT_TABLE, View.DEVIATION, View.CHART, View.MEASUREMENTS)
INSPECTOR = (View.SCORE, View.OTHER_METHODS, View.WORKSHEET, View.OPINION)
METHOD_PLOTS = (View.SECOND_OPINIONS, View.RUN_LENGTHS, View.HOT)
_HELD = {View.CASEWORK: PAGES, View.EXAMINATION: BENCH + INSPECTOR, View.OTHER_METHODS: METHOD_PLOTS}
