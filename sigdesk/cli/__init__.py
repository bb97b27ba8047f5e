"""The command line. Its modules import the core inside each command, so that `--help` is immediate."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

from sigdesk.errors import SigDeskError


def main(arguments: Sequence[str] | None = None) -> None:
    # The matrices are small and files run side by side, so BLAS threads would only get in the way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading the libraries makes many objects and no garbage, and at exit there is no need to look for any.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Windows pipe cannot carry every script

    from sigdesk.cli.commands import app
    from sigdesk.cli.console import complain, explained

    try:
        app(arguments, prog_name="sigdesk", windows_expand_args=False)  # it would alter names too
    except SigDeskError as error:
        complain(explained(error))
        sys.exit(1)
    except Exception as error:
        from sigdesk.casework.log import log_exception

        complain(log_exception(error))
        sys.exit(1)
