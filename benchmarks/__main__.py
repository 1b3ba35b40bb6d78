"""Runs every benchmark, each in a process of its own so that none warms or weighs on another."""

import subprocess
import sys

NAMES = (
    "reading_accuracy",
    "reading_speed",
    "hud",
    "hud_wordings",
    "watch",
    "listed_words",
    "solver",
    "costs",
    "word_lists",
    "generator",
    "cascade",
    "levels",
    "wheels",
    "play",
    "phones",
    "window",
    "window_safety",
    "serve",
    "soak",
    "unattended",
    "recovery",
)

failed = []
for name in NAMES:
    print(f"\n== python -m benchmarks.{name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
