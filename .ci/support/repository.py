"""The repository's files, for the checks."""

import re
import subprocess
from pathlib import Path

C_FAMILY = {".c", ".h", ".m", ".mm", ".cpp"}


def files() -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, text=True).split("\0")
    return [Path(name) for name in names if Path(name).is_file()]


def scripts(interpreter: str, suffix: str | None = None) -> list[Path]:
    """Files whose first line names that interpreter, or that have that suffix."""
    first_line = re.compile(rf"#!.*\b{interpreter}\b".encode())
    return [path for path in files()
            if path.suffix == suffix or first_line.match(path.read_bytes()[:80])]
