import numpy  # noqa: F401  (loads BLAS)
from threadpoolctl import threadpool_info

from sigdesk.threads import serial_blas


def numpys_threads():
    return [each["num_threads"] for each in threadpool_info() if "numpy" in each["filepath"]]


def test_the_last_to_leave_restores_the_callers_setting():
    before, first, second = numpys_threads(), serial_blas(), serial_blas()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    assert numpys_threads() == [1] * len(before)
    second.__exit__(None, None, None)
    assert numpys_threads() == before
