"""Where the frozen application starts."""

import multiprocessing
import os
import sys

from sigdesk.cli import main

if sys.stdout is None:  # the Windows program that opens no terminal
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
multiprocessing.freeze_support()  # a worker process is this same program, started again
main()
