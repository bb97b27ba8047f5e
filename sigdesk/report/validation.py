"""The validation report."""

from sigdesk import __version__
from sigdesk.plots.validation import validation_charts
from sigdesk.report.drawing import drawn
from sigdesk.report.typeset import Pdf, typeset
from sigdesk.validation.results import Results
from sigdesk.validation.study import CHOICES


def validation_report(results: Results) -> Pdf:
    study = results.study
    made = results.made.strftime("%Y-%m-%d %H:%M %z")
    facts = {
        "Protocol": CHOICES[study.protocol].title,
        "Methods": ", ".join(study.methods),
        "Descriptors": ", ".join(study.descriptors),
        "References": ", ".join(map(str, study.references)),
        "Known forgeries": str(study.forgeries or ""),
        "Corpora": ", ".join(row["corpus"] for row in results.rows()["corpora"]),
        "Writers": str(study.writers),
        "Made": f"{made}, by SigDesk {__version__}",
    }
    data = {
        "identifier": f"SigDesk validation report, {made}",
        "facts": list(facts.items()),
        "notes": results.notes,
        "tables": [{"title": t.title, "header": t.headings, "rows": t.cells} for t in results.tables],
        "systems": [
            {"name": system, "charts": [drawn(chart) for chart in charts.values()]}
            for system, charts in validation_charts(results).items()
        ],
    }
    return typeset("validation.typ", data, results.made)
