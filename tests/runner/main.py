"""Finds the tests, runs them in parallel and counts the results."""

import argparse
import itertools
import os
import resource
import shutil
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .case import INTERPRETERS, Case, Failure, Skip, Trial
from .config import TESTS, Config
from .directives import Directives, holds

SUFFIXES = {".m", ".mm", ".c", ".cpp", *INTERPRETERS}
NOT_TESTS = {"runner", "support", "inputs", "fuzz"}
MEMORY = {"no": ["mrc"], "yes": ["arc"], "both": ["mrc", "arc"]}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Run objcore's tests.")
    add = parser.add_argument
    add("paths", nargs="*", type=Path, default=[TESTS], help="files or folders (default: all)")
    add("--prefix", type=Path, default=TESTS.parent / "build", help="a prefix or a build folder")
    add("--compiler", default=os.environ.get("OBJC") or shutil.which("clang-19") or "clang")
    add("--linker", help="bfd, gold, lld or mold")
    add("--flags", default="", help="for every compile and link: --flags=-fsanitize=address")
    add("--target", default="", help="cross-compile and run under qemu: aarch64-linux-gnu")
    add("--launcher", default="", help="runs each program: 'qemu-aarch64 -p 16384', valgrind")
    add("--env", action="append", default=[], metavar="NAME=VALUE", help="for every program")
    add("--feature", action="append", default=[], help="a further feature for tests to see")
    add("--only", default="", help="the variants to run, as a condition: 'apple O2'")
    add("--slowness", type=float, default=1, help="multiplies every time limit")
    add("--keep", action="store_true", help="keep the programs that were built")
    add("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    add("-v", "--verbose", action="store_true", help="list each case with its time")
    options = parser.parse_args()
    for path in [*options.paths, options.prefix / "lib" / "pkgconfig"]:
        if not path.exists():
            parser.error(f"{path} does not exist")
    return options


def find_cases(root: Path, config: Config) -> list[Case]:
    paths = [root] if root.is_file() else [
        path for path in sorted(root.rglob("*"))
        if path.suffix in SUFFIXES and not NOT_TESTS & set(path.relative_to(root).parts)
    ]
    cases = []
    for path in paths:
        if path.suffix in INTERPRETERS:
            cases.append(Case(path, ()))
            continue
        directives = Directives(path, config.features)
        runtimes = directives.words("runtime") or ["apple"]
        memories = MEMORY[["no", *directives.words("arc")][-1]]
        cases += [Case(path, v) for v in itertools.product(runtimes, memories, ["O0", "O2"])]
    return cases


def attempt(case: Case, config: Config, scratch: str, options: argparse.Namespace) -> str:
    folder = Path(tempfile.mkdtemp(prefix=f"{case.path.stem}-", dir=scratch))
    trial = Trial(case, config, folder)
    start = time.monotonic()
    outcome, report = "passed", ""
    try:
        trial.perform()
    except Skip as reason:
        outcome, report = "skipped", f": {reason}"
    except Failure as reason:
        details = "\n".join(trial.log if options.keep else last_command(trial.log))
        outcome, report = "FAILED", f": {reason}\n    " + details.replace("\n", "\n    ")
    if options.verbose or outcome == "FAILED":
        where = f", in {folder}" if options.keep else ""
        seconds = time.monotonic() - start
        print(f"{outcome} {case} ({seconds:.1f} s{where}){report}\n", end="", flush=True)
    if not options.keep:
        shutil.rmtree(folder, ignore_errors=True)
    return outcome


def last_command(log: list[str]) -> list[str]:
    return log[max((i for i, entry in enumerate(log) if entry.startswith("$ ")), default=0):]


def main() -> int:
    options = parse_options()
    config = Config(options)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    cases = [
        case
        for root in options.paths
        for case in find_cases(root.resolve(), config)
        if holds(options.only, set(case.variant or ["script"]))
    ]
    scratch = tempfile.mkdtemp(prefix="objcore-tests-")
    pool = ThreadPoolExecutor(options.jobs)
    try:
        counts = Counter(pool.map(lambda case: attempt(case, config, scratch, options), cases))
    finally:
        pool.shutdown(cancel_futures=True)
        if not options.keep:
            shutil.rmtree(scratch, ignore_errors=True)
    if counts["skipped"]:
        print(f"{counts['skipped']} skipped (-v gives the reasons)")
    print(f"{counts['passed']} passed, {counts['FAILED']} failed")
    return 0 if counts["passed"] and not counts["FAILED"] else 1
