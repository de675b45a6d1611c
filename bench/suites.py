"""The rows of the two suites: how each is built, and how one sample of it is taken."""
import functools
import os
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from runtimes import COMPILER, HERE, Environment, Runtime, build

ROOT_CLASS = HERE / "yardstick" / "root.m"
CLASSES = 5000
PLUGINS = 500


@dataclass
class Row:
    name: str
    unit: str
    sample: Callable[[Runtime, Environment], float]
    target: float | None = None  # times better than the best peer
    is_exact: bool = False  # so one sample is enough


def run(environment: Environment, *command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, env=os.environ | environment, check=True, capture_output=True,
                          text=True, timeout=120)


def printed(environment: Environment, *command: str | Path) -> float:
    return float(run(environment, *command).stdout.split()[1])


def milliseconds(environment: Environment, *command: str | Path) -> float:
    start = time.perf_counter()
    run(environment, *command)
    return 1000 * (time.perf_counter() - start)


class Programs:
    """Builds each program for each runtime when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, name: str, runtime: Runtime) -> Path:
        output = self.folder / f"{name}-{runtime.name}"
        if output.exists():
            return output
        wide = HERE / "wide"
        if name == "many-classes":
            source = self.folder / "many.m"
            source.write_text(run({}, HERE / "yardstick" / name, str(CLASSES)).stdout)
            return build(runtime, output, [source], [ROOT_CLASS], flags=("-O0",))
        if name == "wide":
            cases = [wide / "main.m", wide / "allocation.mm", wide / "references.m",
                     wide / "classes.m", wide / "threads.m"]
            return build(runtime, output, cases, [ROOT_CLASS, wide / "own_root.m"],
                         flags=("-fno-threadsafe-statics",), link=("-rdynamic", "-lstdc++"))
        if name == "plugins":
            return self.build_plugins(runtime, output)
        source = (wide if name == "empty" else HERE / "yardstick") / f"{name}.m"
        return build(runtime, output, [source], [ROOT_CLASS])

    def build_plugins(self, runtime: Runtime, folder: Path) -> Path:
        folder.mkdir()
        model = build(runtime, folder / "model", [HERE / "wide" / "plugin.m"], [],
                      flags=("-fPIC",), link=("-shared", "-Wl,--exclude-libs,ALL",
                                              f"-Wl,--version-script={HERE}/wide/plugin.map"))
        for number in range(PLUGINS):
            name = f"Plugin{number:04}"
            contents = model.read_bytes().replace(b"PluginXXXX", name.encode())
            (folder / f"{name}.so").write_bytes(contents)
        return folder

    def floors(self) -> dict[str, float]:
        library, program = self.folder / "libempty.so", self.folder / "floor"
        compile_ = [COMPILER, "-O2", "-fno-plt", "-falign-functions=64"]
        run({}, *compile_, "-shared", "-fPIC", HERE / "floor" / "empty.c", "-o", library)
        run({}, *compile_, HERE / "floor" / "floor.c", library, "-o", program)
        lines = (line.split() for line in run({}, program).stdout.splitlines())
        return {name: float(figure) for name, figure in lines}


def yardstick_sample(programs: Programs, name: str, program: str, runtime: Runtime,
                     environment: Environment) -> float:
    path = programs.get(program, runtime)
    if name == "launch_use_all_memory":
        return int(run(environment, "/usr/bin/time", "-f", "%M", path, "all").stderr) / 1024
    if program == "many-classes":
        return milliseconds(environment, path, *(["all"] if name == "launch_use_all" else []))
    return printed(environment, path, *(["--threaded"] if program == "yardstick" else []), name)


def yardstick_rows(programs: Programs, abi: str) -> list[Row]:
    rows = []
    for line in (HERE / "yardstick" / "targets.tsv").read_text().splitlines()[1:]:
        name, program, unit, apple_target, gnustep_target = line.split("\t")
        sample = functools.partial(yardstick_sample, programs, name, program)
        target = float(gnustep_target if abi == "gnustep" else apple_target)
        rows.append(Row(name, unit, sample, target, is_exact=program == "footprint"))
    return rows


def wide_sample(programs: Programs, name: str, scale: int, runtime: Runtime,
                environment: Environment) -> float:
    if name == "plugins":
        environment = environment | {"PLUGINS": str(programs.get("plugins", runtime))}
    return printed(environment, programs.get("wide", runtime), name, str(scale))


def wide_rows(programs: Programs, objcore: Runtime) -> list[Row]:
    rows = []
    for line in run({}, programs.get("wide", objcore)).stdout.splitlines():
        name, unit = line.split()
        for label, scale in ((name, 1), (f"{name}_x10", 10)):
            sample = functools.partial(wide_sample, programs, name, scale)
            rows.append(Row(label, unit, sample, is_exact=unit == "MB"))
    return [*rows, Row("launch_empty", "ms", lambda runtime, environment: milliseconds(
        environment, programs.get("empty", runtime)))]
