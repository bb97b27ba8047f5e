"""Remakes samples/ and sample-report.pdf in this folder. Every signature in them is synthetic."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from sigdesk.casework.demo import create_demo
from sigdesk.casework.desk import Desk
from sigdesk.casework.export import prepare_report
from sigdesk.simulate.samples import write_samples

HERE = Path(__file__).parent


def main() -> None:
    shutil.rmtree(HERE / "samples", ignore_errors=True)
    write_samples(HERE / "samples")
    # The audit trail names the account.
    with TemporaryDirectory() as folder, patch("psutil.Process.username", return_value="sample"):
        number = create_demo(Path(folder))
        with Desk(Path(folder)) as desk:
            report = prepare_report(desk, desk.cases.numbered(number).id)
    if report.warnings:
        raise SystemExit("\n".join(report.warnings))
    (HERE / "sample-report.pdf").write_bytes(report.pdf)


if __name__ == "__main__":
    main()
