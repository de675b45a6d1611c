"""Builds and runs one test in one configuration."""

import contextlib
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

from .config import TESTS, Config
from .directives import Directives, Run, holds

INTERPRETERS = {".sh": ["bash", "-euo", "pipefail"], ".py": [sys.executable, "-B"]}
SKIP_STATUS = 77
SECONDS = "60"
support_lock = threading.Lock()


class Failure(Exception):
    pass


class Skip(Exception):
    pass


def ends_within(seconds: float, pid: int) -> bool:
    """Leaves the process unreaped, so that the number of its group cannot pass to another."""
    def wait() -> None:
        with contextlib.suppress(ChildProcessError):  # the caller gave up, and reaped it
            os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)

    waiter = threading.Thread(target=wait)
    waiter.start()
    waiter.join(seconds)
    return not waiter.is_alive()


@dataclass
class Case:
    """A test file, and for a program its runtime, `arc` or `mrc`, and optimisation level."""

    path: Path
    variant: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join([os.path.relpath(self.path, TESTS), *self.variant])


class Trial:
    """One attempt at a case, in a folder of its own."""

    def __init__(self, case: Case, config: Config, folder: Path) -> None:
        self.case, self.config, self.folder = case, config, folder
        self.features = config.features | set(case.variant)
        self.directives = Directives(case.path, self.features)
        self.seconds = int([SECONDS, *self.directives.words("timeout")][-1]) * config.slowness
        self.log: list[str] = []

    def perform(self) -> None:
        """Raises Failure or Skip unless the case passes."""
        if mistake := self.directives.mistake():
            raise Failure(mistake)
        is_script = self.case.path.suffix in INTERPRETERS
        needs = ["native" if is_script else f"has-{self.case.variant[0]}"]
        for need in needs + self.directives.words("requires"):
            if not holds(need, self.features):
                raise Skip(f"requires {need}")
        if is_script:
            program = [*INTERPRETERS[self.case.path.suffix], str(self.case.path)]
        else:
            self.build()
            program = [*self.config.launcher, "./test"]
        for run in self.directives.runs():
            self.check(run, program, is_script)

    def execute(self, command: list[str], settings: list[str]) -> tuple[int, str, str]:
        """Runs a command in a process group that does not outlive it."""
        self.log.append("$ " + shlex.join(settings + command))
        environment = {**self.config.environment, "TEST_DIR": str(self.case.path.parent)}
        environment["TEST_FEATURES"] = f" {' '.join(self.features)} "
        environment.update(setting.partition("=")[::2] for setting in settings)
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            process = subprocess.Popen(
                command, cwd=self.folder, env=environment, start_new_session=True,
                stdin=subprocess.DEVNULL, stdout=out, stderr=err,
            )
            timed_out = not ends_within(self.seconds, process.pid)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            status = process.wait()
            out.seek(0)
            err.seek(0)
            stdout, stderr = (file.read().decode(errors="replace") for file in (out, err))
        self.log += [text[-6000:].rstrip() for text in (stdout, stderr) if text]
        if timed_out:
            raise Failure(f"no end after {self.seconds:g} seconds")
        return status, stdout, stderr

    def check(self, run: Run, program: list[str], is_script: bool) -> None:
        settings = [word for word in run.words if re.match(r"\w+=", word)]
        arguments = [word for word in run.words if word not in settings]
        status, stdout, stderr = self.execute(program + arguments, settings)
        if status == SKIP_STATUS != run.status:
            raise Skip((stdout + stderr).strip())
        if status != run.status:
            raise Failure(f"the status is {status}, not {run.status}")
        # A script may chatter on a stream for which it states nothing.
        complaint = run.wrong_stdout(stdout) if run.stdout or not is_script else None
        if run.stderr or not is_script:
            complaint = complaint or run.wrong_stderr(stderr)
        if complaint:
            raise Failure(complaint)

    def compile(self, source: Path, *arguments: str) -> None:
        runtime, memory, level = self.case.variant
        command = [self.config.compiler, f"-{level}", "-Wall", "-Qunused-arguments", "-pthread"]
        command += ["-D_GNU_SOURCE", f"-I{TESTS}/support", *self.config.cflags[runtime]]
        command += ["-fobjc-arc"] if memory == "arc" else []
        command += ["-DTEST_GNUSTEP"] if runtime == "gnustep" else []
        command += [*self.config.flags, *self.config.link_flags, str(source), *arguments]
        if self.execute(command, [])[0] != 0:
            raise Failure("it does not build")

    def root_class(self) -> str:
        """The library that gives the GNUstep ABI an NSObject. All cases share it."""
        library = self.folder.parent / "libroot.so"
        with support_lock:
            if not library.exists():
                self.compile(
                    TESTS / "support" / "root.m", "-fno-objc-arc", "-O2", "-fPIC", "-shared",
                    *self.config.libs["gnustep"], "-o", str(library),
                )
        return str(library)

    def build(self) -> None:
        path, runtime = self.case.path, self.case.variant[0]
        flags = self.directives.words("flags")
        libs = [self.root_class()] if runtime == "gnustep" else []
        libs += [*self.config.libs[runtime], "-lstdc++", "-lm", "-Wl,-rpath,$ORIGIN"]
        objects: list[str] = []
        plugins: list[tuple[Path, list[str]]] = []
        for kind, (name, *own_flags) in self.directives.parts():
            source, stem = path.parent / name if "." in name else path, Path(name).stem
            common = [*flags, *own_flags, "-fPIC", *([] if "." in name else [f"-D{name}"])]
            if kind == "object":
                self.compile(source, *common, "-c", "-o", f"{stem}.o")
                objects.append(f"{stem}.o")
            elif kind == "library":
                self.compile(source, *common, "-shared", *libs, "-o", f"lib{stem}.so")
                libs = ["-Wl,--no-as-needed", "-L.", f"-l{stem}", *libs]
            else:
                plugins.append((source, [*common, "-o", f"{stem}.so"]))
        for source, arguments in plugins:
            self.compile(source, *arguments, "-shared", *libs)
        self.compile(
            path, "-DMAIN", *flags, *objects, *(["-rdynamic"] if plugins else []), *libs,
            *self.directives.words("link"), "-o", "test",
        )
