# A38 to A40: the example programs, run as a user runs them.
# requires: has-foundation
import os
import re
import subprocess

PREFIX = r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3} \S+\[\d+:\w+\] "
ADDRESS = "(0x[0-9a-f]+)"


def logged(name, pattern, *flags):
    source = f"{os.environ['SOURCE_DIR']}/examples/{name}"
    result = subprocess.run(["objcore", "run", *flags, source], capture_output=True, text=True)
    assert result.returncode == 0 and result.stdout == "", result
    matches = [re.fullmatch(PREFIX + pattern, line) for line in result.stderr.splitlines()]
    assert matches and all(matches), result.stderr
    return [match.groups() for match in matches]


for flags in [], ["-fno-objc-arc", "-O2"]:
    os.environ["ASAN_OPTIONS"] = f"detect_leaks={int(not flags)}"
    assert len(logged("hello.m", f"Hello, World! <NSObject: {ADDRESS}>", *flags)) == 1

    lines = logged("alloc-and-init.m", f"<Person: {ADDRESS}> - {ADDRESS} - {ADDRESS}", *flags)
    described, pointers, variables = zip(*lines)
    assert described == pointers and len(set(variables)) == 4
    assert pointers[0] == pointers[1] == pointers[2] != pointers[3]

first, second = logged("first-alloc.m", "(.*)")
assert first[0] == "+[Person initialize]"
assert re.fullmatch(r"<Person: \w+> <Person: \w+> <NSObject: \w+>", second[0])
