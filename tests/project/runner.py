# The runner fails each kind of wrong test, for the right reason.
import os
import subprocess
import sys
from pathlib import Path

# Written with @ for the comment's mark, so that they are not this file's own directives.
WRONG = {
    "exit 3": "the status is 3, not 0",
    "false\ntrue": "the status is 1, not 0",
    "@ status: abort\ntrue": "the status is 0, not -6",
    "@ expect: one\necho two": "line 1 of the output should be: one",
    "@ expect: one\necho one; echo two": "line 2 of the output was not expected",
    "@ stderr: b\n@ stderr: a\necho ab >&2": "standard error lacks: a",
    "@ run: true\n@ run: false\n$1": "the status is 1, not 0",
    "@ timeout: 1\nsleep 1000": "no end after 1 seconds",
    "@ requires: natvie": "no feature named natvie",
    "@ expect(!gnustpe): one": "no feature named gnustpe",
    "@ What it pins. requires: native": "`requires` must start its comment",
}
sources = {f"{number}.sh": text.replace("@", "#") for number, text in enumerate(WRONG)}
sources["noisy.c"] = '#include <stdio.h>\nint main(void) { fputs("noise", stderr); }'
sources["broken.c"] = "int main(void) {"
reasons = [*WRONG.values(), "standard error should be empty", "it does not build"]
for name, text in sources.items():
    Path(name).write_text(text + "\n")
Path("right.sh").write_text("true\n")

result = subprocess.run([sys.executable, os.environ["SOURCE_DIR"] + "/tests/run", "--prefix",
                         os.environ["OBJCORE_PREFIX"], "--only", "!O2", "."],
                        capture_output=True, text=True)
lines = result.stdout.splitlines()
assert result.returncode == 1 and lines[-1] == f"1 passed, {len(sources)} failed", result
for name, reason in zip(sources, reasons):
    assert any(f"/{name} " in line and reason in line for line in lines), (name, result.stdout)
