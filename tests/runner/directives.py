"""Reads what a test says about itself, in comments of the form `// name(features): text`."""

import copy
import re
import shlex
import signal
from dataclasses import dataclass, field
from pathlib import Path

NAMES = "runtime|arc|requires|timeout|flags|link|object|library|plugin|run|status|expect|stderr"
DIRECTIVE = re.compile(rf"(?://|#) ({NAMES})(?:\(([^)]*)\))?:(?: (.*))?$")
# A directive that was reflowed into the sentence before it would be ignored without a word.
REFLOWED = re.compile(rf"^\s*(?://|#) .*\. ({NAMES})(\([^)]*\))?:( |$)")
# A condition on a misspelt feature would skip its test, or drop its expectation, for ever.
FEATURE = re.compile(
    r"(has-)?(apple|gnustep|foundation)|arc|mrc|O0|O2|x86_64|aarch64|native|gdb|valgrind"
    r"|clang\d+\+|asan|tsan|ubsan|sanitized|system-heap|checking|\w+=.*"
)
SIGNALS = {"abort": -signal.SIGABRT, "segv": -signal.SIGSEGV}


def holds(condition: str, features: set[str]) -> bool:
    """Whether every word holds: `feature`, `!feature` or `one|other`."""
    return all(
        any((name.lstrip("!") in features) != name.startswith("!") for name in word.split("|"))
        for word in condition.split()
    )


def pattern(text: str) -> str:
    """A regular expression for text that is literal but for `{{regular expressions}}`."""
    pieces = re.split(r"\{\{(.*?)\}\}(?!\})", text)
    return "".join(f"(?:{p})" if i % 2 else re.escape(p) for i, p in enumerate(pieces))


@dataclass
class Run:
    """One launch of a test's program, and what it must do."""

    words: list[str] = field(default_factory=list)
    status: int = 0
    stdout: list[str] = field(default_factory=list)
    stderr: list[str] = field(default_factory=list)

    def wrong_stdout(self, text: str) -> str | None:
        lines = text.splitlines()
        for number, expected in enumerate(self.stdout):
            if number >= len(lines) or not re.fullmatch(pattern(expected), lines[number]):
                return f"line {number + 1} of the output should be: {expected}"
        if len(lines) > len(self.stdout):
            return f"line {len(self.stdout) + 1} of the output was not expected"
        return None

    def wrong_stderr(self, text: str) -> str | None:
        if text and not self.stderr:
            return "standard error should be empty"
        for expected in self.stderr:
            found = re.search(pattern(expected), text)
            if not found:
                return f"standard error lacks: {expected}"
            text = text[found.end():]
        return None


class Directives:
    """The directives of one file that apply under a set of features."""

    def __init__(self, path: Path, features: set[str]) -> None:
        self.lines = path.read_text(errors="replace").splitlines()
        matches = map(DIRECTIVE.search, self.lines)
        self.entries = [
            (match[1], match[3] or "")
            for match in matches
            if match and holds(match[2] or "", features)
        ]

    def mistake(self) -> str | None:
        for number, line in enumerate(self.lines, 1):
            if match := DIRECTIVE.search(line):
                is_condition = match[1] in ("requires", "runtime")
                text = f"{match[2] or ''} {match[3] if is_condition else ''}"
                for name in re.findall(r"[^ !|]+", text):
                    if not FEATURE.fullmatch(name):
                        return f"line {number}: there is no feature named {name}"
            elif match := REFLOWED.search(line):
                return f"line {number}: `{match[1]}` must start its comment"
        return None

    def words(self, name: str) -> list[str]:
        return [word for key, text in self.entries if key == name for word in shlex.split(text)]

    def parts(self) -> list[tuple[str, list[str]]]:
        kinds = ("object", "library", "plugin")
        return [(key, shlex.split(text)) for key, text in self.entries if key in kinds]

    def runs(self) -> list[Run]:
        """Expectations that precede every `run` line hold for each run."""
        common = Run()
        runs: list[Run] = []
        for key, text in self.entries:
            current = runs[-1] if runs else common
            if key == "run":
                runs.append(copy.deepcopy(common))
                runs[-1].words = shlex.split(text)
            elif key == "status":
                current.status = SIGNALS[text] if text in SIGNALS else int(text)
            elif key == "expect":
                current.stdout.append(text)
            elif key == "stderr":
                current.stderr.append(text)
        return runs or [common]
