"""CPU seconds of jobs that should be cheap, beside those of an earlier commit.

Run `python -m benchmarks.costs`. The baseline is exported with `git archive` and runs on this
environment's libraries, unless `--baseline-python` names an environment where it is installed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.baseline import RELEASE_COMMIT, ROOT, export_commit

DEFAULT_RUN_COUNT = 3

SOLVE_LOOP = """
import random, sys, bot
words = bot.Words() if sys.argv[1] == "Words" else None
rng = random.Random(1)
for _ in range(1000):
    board = "".join(rng.choices("aaabcddeeeefghiiiklmnnoooprrssstttuvwy", k=16))
    print(sum(word.score for word in bot.solve(board, game="boggle", words=words)))
"""


class Job(NamedTuple):
    """`limit` is in seconds, or in multiples of the job named `reference`."""

    arguments: tuple[str, ...]
    limit: float | None = None
    reference: str | None = None
    has_cold_cache: bool = False


class Installation(NamedTuple):
    """`source_directory` is the working directory, and so shadows any installed `bot`."""

    python: str
    source_directory: Path
    state_directory: Path


class Measurement(NamedTuple):
    cpu_seconds: float
    checksum: int


def build_solve_arguments(board: str, *options: str) -> tuple[str, ...]:
    return "-m", "bot", "solve", board, *options


TYPED = "a typed 4×4"
WITH_WORDS = "1,000 solves with Words"
JOBS = {
    TYPED: Job(build_solve_arguments("perslatgsineters")),
    "wheel: TEACIV???": Job(build_solve_arguments("wheel: TEACIV???", "--json"), 5, TYPED),
    WITH_WORDS: Job(("-c", SOLVE_LOOP, "Words")),
    "1,000 solves": Job(("-c", SOLVE_LOOP, "default"), 1.3, WITH_WORDS),
    "--version": Job(("-m", "bot", "--version"), 0.6, TYPED),
    "--help": Job(("-m", "bot", "--help"), 0.6, TYPED),
    "first use of Finnish": Job(
        build_solve_arguments("talo issa", "--language", "fi"), 5, has_cold_cache=True
    ),
    "first use of Russian": Job(
        build_solve_arguments("дома рука", "--language", "ru"), 5, has_cold_cache=True
    ),
}


def run_job(job: Job, installation: Installation) -> Measurement:
    """Run `job` with its bytecode cached, as it is for an installed package."""
    state_directory = installation.state_directory
    with tempfile.TemporaryDirectory() as empty_directory:
        environment = os.environ | {
            "PYTHONPYCACHEPREFIX": str(state_directory / "bytecode"),
            "PYTHONDONTWRITEBYTECODE": "",
            "WORDSWIPE_HOME": str(state_directory / "home"),
            "WORDSWIPE_CACHE": empty_directory if job.has_cold_cache else str(state_directory / "cache"),
        }
        before = os.times()
        process = subprocess.run(
            [installation.python, *job.arguments],
            cwd=installation.source_directory,
            env=environment,
            capture_output=True,
        )
        after = os.times()
    if process.returncode:
        sys.exit(f"{job.arguments} failed in {installation.source_directory}:\n{process.stderr.decode()}")
    user_seconds = after.children_user - before.children_user
    system_seconds = after.children_system - before.children_system
    return Measurement(user_seconds + system_seconds, zlib.crc32(process.stdout))


def measure_jobs(installations: list[Installation], run_count: int) -> list[dict[str, Measurement]]:
    """Return each installation's median by job. The runs alternate, so that load affects all alike."""
    for installation in installations:
        for name in TYPED, "--help":  # These fill the bytecode cache.
            run_job(JOBS[name], installation)
    runs = [{name: [] for name in JOBS} for _ in installations]
    for _ in range(run_count):
        for name, job in JOBS.items():
            for installation, runs_by_job in zip(installations, runs, strict=True):
                runs_by_job[name].append(run_job(job, installation))
    return [{name: compute_median(samples) for name, samples in runs_by_job.items()} for runs_by_job in runs]


def compute_median(samples: list[Measurement]) -> Measurement:
    return Measurement(median(sample.cpu_seconds for sample in samples), samples[-1].checksum)


def print_report(current: dict[str, Measurement], baseline: dict[str, Measurement]) -> list[str]:
    """Print a row for each job, and return the names of those that miss their target."""
    missed_names = []
    print(f"{'CPU seconds':26}{'Now':>7}{'Baseline':>10}{'Target':>8}  Checksum of the output")
    for name, job in JOBS.items():
        now = current[name]
        unit_seconds = current[job.reference].cpu_seconds if job.reference else 1
        target = f"{job.limit * unit_seconds:.2f}" if job.limit else ""
        comparison = "as the baseline's" if now.checksum == baseline[name].checksum else "not the baseline's"
        times = f"{now.cpu_seconds:7.2f}{baseline[name].cpu_seconds:10.2f}{target:>8}"
        print(f"{name:26}{times}  {now.checksum:08x}, {comparison}")
        if job.limit and now.cpu_seconds > job.limit * unit_seconds:
            missed_names.append(name)
    return missed_names


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", default=RELEASE_COMMIT, help="the commit to compare with")
    parser.add_argument("--baseline-python", help="a Python that has the baseline installed")
    parser.add_argument("--runs", type=int, default=DEFAULT_RUN_COUNT, help="runs of each job")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        if not arguments.baseline_python:
            export_commit(arguments.baseline, directory)
        installations = [
            Installation(sys.executable, ROOT, directory / "current"),
            Installation(arguments.baseline_python or sys.executable, directory, directory / "baseline"),
        ]
        missed_names = print_report(*measure_jobs(installations, arguments.runs))
    if missed_names:
        sys.exit(f"Missed the target: {', '.join(missed_names)}")


if __name__ == "__main__":
    main()
