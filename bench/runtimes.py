"""The runtimes that are compared, and how a program is built for one."""
import ctypes.util
import os
import shlex
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
COMPILER = os.environ.get("OBJC", "clang-19")
Environment = dict[str, str]


@dataclass
class Runtime:
    name: str
    cflags: list[str]
    libs: list[str]
    # A figure is the best under any of these.
    environments: list[Environment] = field(default_factory=lambda: [{}])


def pkg_config(*arguments: str) -> list[str]:
    # pkg-config escapes each byte of an accented letter, so split before decoding.
    answer = subprocess.check_output(["pkg-config", *arguments], encoding="latin-1")
    return [os.fsdecode(word.encode("latin-1")) for word in shlex.split(answer)]


def find_objcore(module: str) -> Runtime:
    if subprocess.run(["pkg-config", "--exists", module]).returncode:
        raise SystemExit(f"pkg-config cannot find {module}: build objcore (scripts/build), or set "
                         "PKG_CONFIG_PATH to PREFIX/lib/pkgconfig")
    root_class = ["-DPEER_LIBOBJC2"] if module == "objcore-gnustep" else []
    return Runtime("objcore", pkg_config("--cflags", module) + root_class,
                   [*pkg_config("--libs", module), f"-Wl,-rpath,{variable(module, 'libdir')}"])


def variable(module: str, name: str) -> str:
    return pkg_config(f"--variable={name}", module)[0]


def library_folder(prefix: str, library: str) -> Path:
    folder = Path(prefix, "lib").resolve()
    if not (folder / library).exists():
        raise SystemExit(f"{prefix} has no lib/{library}")
    return folder


def allocators() -> dict[str, Environment]:
    mimalloc = ctypes.util.find_library("mimalloc")
    return {"glibc": {}, "mimalloc": {"LD_PRELOAD": mimalloc}} if mimalloc else {"glibc": {}}


def find_peer(name: str, prefix: str) -> Runtime:
    abi, library = {"libobjc2": ("gnustep-2.2", "objc"), "objfw": ("objfw-1.6", "objfwrt")}[name]
    folder = library_folder(prefix, f"lib{library}.so")
    cflags = [f"-DPEER_{name.upper()}", f"-fobjc-runtime={abi}", f"-I{prefix}/include",
              "-fobjc-exceptions", "-fexceptions", "-fblocks"]
    libs = [f"-L{folder}", f"-l{library}", f"-Wl,-rpath,{folder}"]
    return Runtime(name, cflags, libs, list(allocators().values()))


def find_base(prefix: str) -> Runtime:
    """GNUstep Base, with libobjc2 under the same prefix."""
    library_folder(prefix, "libgnustep-base.so")
    peer = find_peer("libobjc2", prefix)
    return Runtime("base", [f"-I{prefix}/include/GNUstep", *peer.cflags],
                   ["-fuse-ld=lld", "-lgnustep-base", *peer.libs])


def build(runtime: Runtime, output: Path, with_arc: list[Path], without_arc: list[Path],
          flags: tuple[str, ...] = (), link: tuple[str, ...] = ()) -> Path:
    objects = []
    for source in [*without_arc, *with_arc]:
        objects.append(output.with_name(f"{output.name}-{source.stem}.o"))
        arc = "-fobjc-arc" if source in with_arc else "-fno-objc-arc"
        subprocess.run([COMPILER, "-O2", *flags, "-w", "-fno-plt", "-D_GNU_SOURCE",
                        f"-I{HERE / 'yardstick'}", *runtime.cflags, arc, "-c", source, "-o",
                        objects[-1]], check=True)
    subprocess.run([COMPILER, *objects, *runtime.libs, "-pthread", *link, "-o", output], check=True)
    return output
