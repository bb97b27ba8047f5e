"""Times as the examiner reads them."""

from datetime import datetime


def local_time(utc: str) -> str:
    """Empty for a time that was not recorded."""
    return utc and f"{datetime.fromisoformat(utc).astimezone():%Y-%m-%d %H:%M}"
