"""Runs the shipped ONNX networks."""

import os
from functools import cache
from pathlib import Path
from typing import Any


def runtime() -> Any:
    """ONNX Runtime, with its telemetry off."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import; the program never uses the network
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


@cache
def network(path: Path) -> Any:
    """An inference session, safe to share between threads."""
    onnxruntime = runtime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # callers work on several files at once instead
    options.enable_mem_pattern = False  # every image has its own size
    options.enable_cpu_mem_arena = False  # it would keep for good what the largest image took
    return onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])
