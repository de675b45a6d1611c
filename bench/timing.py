"""How one sample is taken, and how the runtimes take turns."""
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from runtimes import Environment, Runtime


class Sample(NamedTuple):
    figure: float  # lower is better
    result: str = ""  # what the program computed, on which all runtimes must agree
    megabytes: float = 0


Sampler = Callable[[Runtime, Environment], Sample]


def run(environment: Environment, *command: str | Path,
        seconds: int = 120) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*map(str, command)], env=os.environ | environment, check=True,
                          capture_output=True, text=True, timeout=seconds)


def printed(environment: Environment, *command: str | Path) -> Sample:
    """For a program that times itself, and prints a name and a figure."""
    return Sample(float(run(environment, *command).stdout.split()[1]))


def elapsed(environment: Environment, *command: str | Path) -> Sample:
    """In milliseconds."""
    start = time.perf_counter()
    run(environment, *command)
    return Sample(1000 * (time.perf_counter() - start))


def resources(environment: Environment, *command: str | Path) -> Sample:
    """Processor seconds over all threads, and the peak resident size."""
    # A child of Python itself would inherit Python's peak.
    done = run(environment, "/usr/bin/time", "-f", "%U %S %M", *command)
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return Sample(user + system, done.stdout, kilobytes / 1024)


def best_samples(row: str, sample: Sampler, runtimes: list[Runtime],
                 passes: int) -> list[Sample | None]:
    """One for each runtime, or None for a peer that cannot run the row. objcore must."""
    taken: dict[int, list[Sample]] = {index: [] for index in range(len(runtimes))}
    for _ in range(passes):
        for index in list(taken):
            runtime = runtimes[index]
            try:
                taken[index] += [sample(runtime, each) for each in runtime.environments]
            except subprocess.SubprocessError as failure:
                if runtime.name == "objcore":
                    raise SystemExit(f"{row}: {failure} {getattr(failure, 'stderr', None) or ''}")
                del taken[index]
    results = {each.result for samples in taken.values() for each in samples}
    if len(results) > 1:
        raise SystemExit(f"{row}: the runs disagree on the result: {sorted(results)}")
    return [min(taken[index]) if index in taken else None for index in range(len(runtimes))]
