"""The suites. Each gives a table whose rows are measured only when they are called."""
import re
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from plot import Ratio
from programs import FOUNDATION_CASES, Programs
from runtimes import (HERE, Environment, Runtime, allocators, find_base, find_objcore, find_peer,
                      library_folder, variable)
from timing import Sample, Sampler, best_samples, elapsed, printed, resources, run

PASSES = 5


class Line(NamedTuple):
    cells: list[str]
    ratios: list[Ratio]


class Table(NamedTuple):
    labels: list[str]  # the headings of the columns of text
    figures: list[str]  # and of those that follow
    rows: dict[str, Callable[[], Iterator[Line]]]


def cell(figure: float | None) -> str:
    return "-" if figure is None else f"{figure:.{2 if figure < 10 else 1 if figure < 100 else 0}f}"


def ratio_of(ours: Sample | None, peers: list[Sample | None]) -> float | None:
    figures = [peer.figure for peer in peers if peer]
    return min(figures) / max(ours.figure, 0.01) if ours and figures else None


class Comparison:
    """objcore, its two slower ways of working, and the peers, side by side."""

    def __init__(self, options: Namespace) -> None:
        self.objcore = find_objcore("objcore-gnustep" if options.abi == "gnustep" else "objcore")
        far = replace(self.objcore, name="far",
                      cflags=[*self.objcore.cflags, "-DOBJC_NO_NEAR_CALLS"],
                      environments=[{"OBJC_DISABLE_NEAR_CALLS": "YES"}])
        atomic = replace(self.objcore, environments=[{"OBJC_DISABLE_BIASED_COUNTS": "YES"}])
        self.ours = [self.objcore, far, atomic]
        self.peers = [find_peer(name, prefix) for name in ("libobjc2", "objfw")
                      if (prefix := getattr(options, name))]
        self.passes = options.passes or PASSES
        self.headings = ["objcore", "far", "atomic", *(peer.name for peer in self.peers), "ratio"]

    def row(self, name: str, unit: str, sample: Sampler, is_exact: bool = False,
            target: float | None = None, floor: float | None = None) -> Iterator[Line]:
        samples = best_samples(name, sample, self.ours + self.peers,
                               1 if is_exact else self.passes)
        ratio = ratio_of(samples[0], samples[len(self.ours):])
        cells = [name, unit, *(cell(each.figure if each else None) for each in samples),
                 cell(ratio), *([f"{target:g}", cell(floor)] if target else [])]
        yield Line(cells, [] if ratio is None else [Ratio(name, ratio, target)])


def yardstick(options: Namespace, folder: Path) -> Table:
    programs, comparison = Programs(folder), Comparison(options)

    def sample(name: str, program: str, runtime: Runtime, environment: Environment) -> Sample:
        path = programs.get(program, runtime)
        if name == "launch_use_all_memory":
            return Sample(resources(environment, path, "all").megabytes)
        if program == "many-classes":
            return elapsed(environment, path, *(["all"] if name == "launch_use_all" else []))
        return printed(environment, path, *(["--threaded"] if program == "yardstick" else []), name)

    table = Table(["row", "unit"], [*comparison.headings, "target", "floor"], {})
    floors = programs.floors()
    for line in (HERE / "yardstick" / "targets.tsv").read_text().splitlines()[1:]:
        name, program, unit, apple_target, gnustep_target = line.split("\t")
        target = float(gnustep_target if options.abi == "gnustep" else apple_target)
        table.rows[name] = partial(comparison.row, name, unit, partial(sample, name, program),
                                   program == "footprint", target, floors.get(name))
    return table


def wide(options: Namespace, folder: Path) -> Table:
    programs, comparison = Programs(folder), Comparison(options)

    def sample(name: str, scale: int, runtime: Runtime, environment: Environment) -> Sample:
        if name == "plugins":
            environment = environment | {"PLUGINS": str(programs.get("plugins", runtime))}
        return printed(environment, programs.get("wide", runtime), name, str(scale))

    def launch(runtime: Runtime, environment: Environment) -> Sample:
        return elapsed(environment, programs.get("empty", runtime))

    table = Table(["row", "unit"], comparison.headings, {})
    for line in run({}, programs.get("wide", comparison.objcore)).stdout.splitlines():
        name, unit = line.split()
        for label, scale in ((name, 1), (f"{name}_x10", 10)):
            table.rows[label] = partial(comparison.row, label, unit, partial(sample, name, scale),
                                        unit == "MB")
    table.rows["launch_empty"] = partial(comparison.row, "launch_empty", "ms", launch)
    return table


def foundation(options: Namespace, folder: Path) -> Table:
    programs = Programs(folder)
    sizes = options.sizes or [10, 10_000, 10_000_000]
    runtimes = [find_objcore("objcore-foundation")]
    runtimes += [find_base(options.base)] if options.base else []

    def sample(name: str, size: int, runtime: Runtime, environment: Environment) -> Sample:
        done = run(environment, programs.get("foundation", runtime), str(size), name, seconds=900)
        # The program runs each case whose name contains the one given.
        cases = {case: rest for case, *rest in map(str.split, done.stdout.splitlines())}
        nanoseconds, checksum = cases[name]
        return Sample(float(nanoseconds), checksum)

    def row(name: str) -> Iterator[Line]:
        line = Line([f"`{name}`"], [])
        for size in sizes:
            passes = options.passes or (1 if size > 1_000_000 else PASSES)
            samples = best_samples(name, partial(sample, name, size), runtimes, passes)
            line.cells.append(" / ".join(f"{each.figure:.1f}" if each else "-" for each in samples))
            if ratio := ratio_of(samples[0], samples[1:]):
                line.cells[-1] += f" ({ratio:.1f}×)"
                line.ratios.append(Ratio(f"{name} {size:,}", ratio))
        yield line

    names = re.findall(r"\bCASE\((\w+)\),", FOUNDATION_CASES.read_text())
    return Table(["Case"], [f"{size:,}" for size in sizes],
                 {name: partial(row, name) for name in names})


def gnustep(options: Namespace, folder: Path) -> Table:
    programs = Programs(folder)
    objcore = find_objcore("objcore-gnustep")
    folders = {"objcore": variable("objcore-gnustep", "libdir")}
    if options.libobjc2:
        folders["libobjc2"] = str(library_folder(options.libobjc2, "libobjc.so.4.6"))

    def sample(source: Path, runtime: Runtime, environment: Environment) -> Sample:
        return resources(environment | {"LD_LIBRARY_PATH": folders[runtime.name]},
                         programs.on_base(source))

    def row(source: Path) -> Iterator[Line]:
        for allocator, environment in allocators().items():
            runtimes = [replace(objcore, name=name, environments=[environment]) for name in folders]
            samples = best_samples(source.stem, partial(sample, source), runtimes,
                                   options.passes or 7)
            ratio = ratio_of(samples[0], samples[1:])
            cells = [f"`{source.stem}`", allocator,
                     *(cell(each.figure if each else None) for each in samples), cell(ratio),
                     *(f"{each.megabytes:.0f}" if each else "-" for each in samples)]
            yield Line(cells, [Ratio(f"{source.stem}, {allocator}", ratio)] if ratio else [])

    headings = [*(f"{name}, s" for name in folders), "Speed-up",
                *(f"{name}, MB" for name in folders)]
    sources = sorted((HERE / "gnustep").glob("*.m"))
    return Table(["Program", "malloc"], headings,
                 {each.stem: partial(row, each) for each in sources})
