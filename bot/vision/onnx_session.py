"""Loads ONNX models, configured alike for every network that the reader uses."""

import os
from functools import cache
from pathlib import Path
from typing import Any


@cache
def load_session(path: Path) -> Any:
    """Return an `onnxruntime.InferenceSession` that runs on one core."""
    # Unless this is set before it loads, ONNX Runtime reports its use to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    onnxruntime.set_default_logger_severity(3)  # Errors only.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # It would keep the peak memory of the largest image.
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
