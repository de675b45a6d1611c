# Each output in the tools' pages is what the command above it prints, but for addresses and ids.
# requires: has-foundation x86_64 gdb
# timeout: 300
import difflib
import os
import re
import subprocess
import sys
from pathlib import Path


def comparable(text):
    text = re.sub(r"objc\[\d+\]", "objc[PID]", text)
    return re.sub(r"0x[0-9a-f]{11,} *", "0xADDRESS ", text).strip().splitlines()


for title in "what-alloc-does", "tools":
    page = Path(os.environ["SOURCE_DIR"], "docs", f"{title}.md").read_text(encoding="utf-8")
    for name, source in re.findall(r"<!-- file: (\S+) -->\n```\w+\n(.*?)```", page, re.S):
        Path(name).write_text(source)
    examples = re.findall(r"```sh\n([^`]*)```\n```text\n([^`]*)```", page)
    assert examples and len(examples) == page.count("```text")
    for command, shown in examples:
        # The shell's own remarks, as on a program that aborts, are no part of the output.
        script = "".join(f"{line.replace(' || ', ' 2>&1 || ')}\n" for line in command.splitlines())
        printed = subprocess.run(["bash", "-ec", script], check=True, capture_output=True,
                                 encoding="utf-8").stdout
        if comparable(printed) != comparable(shown):
            sys.exit("\n".join([command, *difflib.ndiff(comparable(shown), comparable(printed))]))
