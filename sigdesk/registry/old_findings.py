"""Reads the findings of format 1. Their rows are sealed, so they are never rewritten."""

from typing import Any

from sigdesk.findings.outcome import Cause


def with_typed_finding(examination: dict[str, Any]) -> dict[str, Any]:
    """The parsed record of a finding of any format, in today's shape."""
    old = examination["finding"]
    if "outcome" in old:
        return examination
    recipe = {
        "program": examination["program_version"],
        "decoding": "",
        "cleaning": examination["cleaning_version"],
        "checks": "",
        "method": old["method"],
        "network": old["model_version"],
        "calibration": old["calibration_id"],
    }
    return examination | {"finding": old | {"outcome": _outcome(old), "recipe": recipe}}


def _outcome(old: dict[str, Any]) -> dict[str, Any]:
    if old["copy_of"] is not None:
        return {"type": "copy", "source": old["copy_of"]}
    if old["reason"]:
        return {"type": "withheld", "cause": Cause.RECORDED, "text": old["reason"]}
    return {"type": "ratio", "log10_lr": old["log10_lr"]}
