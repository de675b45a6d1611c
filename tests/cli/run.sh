# objcore run: arguments, status, ARC, odd names, and nothing left behind.
. "$SOURCE_DIR/tests/cli/support.bash"
mkdir "témp files"
export TMPDIR="$PWD/témp files"
source="it's a, \$(file) é.m"
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' "$TEST_DIR/inputs/echo.m"; } >"$source"

ends 3 $'arc 1\n[a b]\n[--help]\n[--]' objcore run "$source" -- "a b" --help --
ends 0 'arc 0' objcore run -fno-objc-arc -D UNUSED "$source"
ends 138 'died' env DIE=1 objcore run "$source"

echo 'int main(void) { return oops; }' >broken.m
ends 2 'broken.m:1' objcore run broken.m

touch echo.h
ends 0 'arc 1' objcore run echo.h "$source"

# A reader that has gone, as after `| head`, ends the command by a signal.
python3 - "$source" <<'PYTHON'
import os, signal, subprocess, sys
reader, writer = os.pipe()
os.close(reader)
assert subprocess.run(["objcore", "layout", sys.argv[1]], stdout=writer).returncode == -signal.SIGPIPE
PYTHON
[ -z "$(ls -A "$TMPDIR")" ]
