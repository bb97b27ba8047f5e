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
    options.intra_op_num_threads = min(os.cpu_count() or 1, 2)  # the images are too small for more
    # A waiting thread would spin on the core that another file's work needs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False  # every image has its own size
    options.enable_cpu_mem_arena = False  # it would keep for good what the largest image took
    return onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])
