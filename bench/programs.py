"""What each benchmark program is built from."""
from pathlib import Path

from runtimes import COMPILER, HERE, Runtime, build, variable
from timing import printed, run

ROOT_CLASS = HERE / "yardstick" / "root.m"
FOUNDATION_CASES = HERE / "foundation" / "cases.m"
CLASSES = 5000
PLUGINS = 500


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
                     wide / "classes.m", wide / "reflection.m", wide / "threads.m"]
            return build(runtime, output, cases, [ROOT_CLASS, wide / "own_root.m"],
                         flags=("-fno-threadsafe-statics", "-fobjc-arc-exceptions"),
                         link=("-rdynamic", "-lstdc++"))
        if name == "foundation":
            return build(runtime, output, [FOUNDATION_CASES], [], link=("-lm",))
        if name == "plugins":
            return self.build_plugins(runtime, output)
        source = (wide if name == "empty" else HERE / "yardstick") / f"{name}.m"
        return build(runtime, output, [source], [ROOT_CLASS])

    def on_base(self, source: Path) -> Path:
        output = self.folder / source.stem
        command = Path(variable("objcore-gnustep", "prefix"), "bin", "objcore")
        if not output.exists():
            run({"OBJC": COMPILER}, command, "cc", "--gnustep", "-O2", source, "-o", output)
        return output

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
        program = self.folder / "floor"
        run({}, COMPILER, "-O2", "-falign-functions=64", *(HERE / "floor").glob("*.c"),
            "-o", program)
        # Each in a process of its own, as the rows are: one row would spoil the next's predictions.
        names = run({}, program).stdout.split()[::2]
        return {name: min(printed({}, program, name).figure for _ in range(3)) for name in names}
