# Each kind of bad input is named.
. "$SOURCE_DIR/tests/cli/support.bash"
source=$TEST_DIR/inputs/echo.m
objcore=$(command -v objcore)
touch notes.txt

ends 2 'usage: objcore COMMAND' objcore
ends 2 "unknown command 'frob'" objcore frob
ends 2 'no source file' objcore run
ends 2 'cannot read absent.m: No such file' objcore run absent.m
ends 1 'absent.m' objcore cc absent.m
ends 2 'cannot read word: No such file or directory (the program' objcore run "$source" word
ends 2 'notes.txt is neither a source file nor a program' objcore run notes.txt
ends 2 'cannot read Person' objcore layout --clas Person "$source"
ends 2 "unexpected 'data.c' with the program" objcore run /bin/true data.c
ends 2 'objcore cc keeps' objcore run "$source" -o echo
ends 2 '-I needs a value' objcore run "$source" -I
ends 2 'no-such-clang' env OBJC=no-such-clang objcore run "$source"
ends 2 'no-such-clang' env OBJC=no-such-clang objcore cc "$source"
ends 2 'no clang on PATH' env OBJC= PATH=/nonexistent "$objcore" run "$source"
ends 2 'temporary folder in /nonexistent' env TMPDIR=/nonexistent objcore run "$source"
ends 2 'run objcore build-base' env OBJCORE_GNUSTEP_PREFIX="$PWD" objcore run --gnustep "$source"
