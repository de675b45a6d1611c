"""The compiler, target and prefix that a test run uses."""

import argparse
import os
import platform
import re
import shlex
import shutil
import subprocess
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
MODULES = {"apple": "objcore", "foundation": "objcore-foundation", "gnustep": "objcore-gnustep"}
SANITIZERS = {"address": "asan", "thread": "tsan", "undefined": "ubsan"}
TOOLS = ("gdb", "valgrind")


class Config:
    def __init__(self, options: argparse.Namespace) -> None:
        self.prefix: Path = options.prefix.resolve()
        self.compiler: str = options.compiler
        self.slowness: float = options.slowness
        self.flags: list[str] = shlex.split(options.flags)
        self.link_flags = [f"-fuse-ld={options.linker}"] if options.linker else []
        self.launcher: list[str] = shlex.split(options.launcher)
        self.arch: str = options.target.split("-")[0] or platform.machine()
        if self.arch != platform.machine():
            self.flags.append(f"--target={options.target}")
            self.launcher = self.launcher or [f"qemu-{self.arch}"]
        self.environment = self.make_environment(options)
        self.cflags: dict[str, list[str]] = {}
        self.libs: dict[str, list[str]] = {}
        for runtime, module in MODULES.items():
            if (self.prefix / "lib" / "pkgconfig" / f"{module}.pc").exists():
                self.cflags[runtime] = self.pkg_config(module, "--cflags")
                (libdir,) = self.pkg_config(module, "--variable=libdir")
                self.libs[runtime] = [*self.pkg_config(module, "--libs"), f"-Wl,-rpath,{libdir}"]
        self.features = self.find_features(options)

    def make_environment(self, options: argparse.Namespace) -> dict[str, str]:
        environment = {k: v for k, v in os.environ.items() if not k.startswith("OBJC_")}
        environment.update(
            OBJC=self.compiler,
            OBJCORE_PREFIX=str(self.prefix),
            PATH=f"{self.prefix}/bin:{os.environ['PATH']}",
            PKG_CONFIG_PATH=f"{self.prefix}/lib/pkgconfig",
            SOURCE_DIR=str(TESTS.parent),
        )
        # The cross compiler's libraries serve where the target's own packages are not installed.
        if options.target:
            own, cross = f"/lib/{options.target}", f"/usr/{options.target}"
            environment["QEMU_SET_ENV"] = f"LD_LIBRARY_PATH={own}:{cross}/lib"
            if not Path(own, "libc.so.6").exists():
                environment["QEMU_LD_PREFIX"] = cross
        environment.update(setting.partition("=")[::2] for setting in options.env)
        return environment

    def pkg_config(self, module: str, query: str) -> list[str]:
        command = ["pkg-config", query, module]
        # pkg-config escapes each byte of an accented letter, so split before decoding.
        answer = subprocess.check_output(command, env=self.environment, encoding="latin-1")
        return [os.fsdecode(word.encode("latin-1")) for word in shlex.split(answer)]

    def find_features(self, options: argparse.Namespace) -> set[str]:
        version = subprocess.check_output([self.compiler, "-dumpversion"], text=True)
        features = {self.arch, *options.feature, *options.env}
        features.update(f"clang{n}+" for n in range(14, int(version.split(".")[0]) + 1))
        features.update(tool for tool in TOOLS if shutil.which(tool))
        features.update(f"has-{runtime}" for runtime in self.libs)
        flags = " ".join(self.flags + self.libs.get("apple", []))
        for name in re.split(r"[ ,]", " ".join(re.findall(r"-fsanitize=(\S+)", flags))):
            if name in SANITIZERS:
                features.update((SANITIZERS[name], "sanitized"))
        under_valgrind = any("valgrind" in word for word in self.launcher)
        if under_valgrind or features & {"asan", "tsan", "OBJC_SYSTEM_HEAP=YES"}:
            features.add("system-heap")
        if not self.launcher:
            features.add("native")
        return features
