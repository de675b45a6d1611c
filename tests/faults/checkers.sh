# On the ordinary build, a memory checker reports a program's real faults, and nothing else.
# requires: !sanitized valgrind
# timeout: 200
# run: objcore
# run: objcore-gnustep
# shellcheck source=tests/cli/support.bash
. "$SOURCE_DIR/tests/cli/support.bash"
if ! pkg-config --exists "$1" || ! command -v clang-19; then exit 77; fi

. "$SOURCE_DIR/tests/support/flags.bash"
use_module "$1"
flags=("${cflags[@]}" "${libs[@]}" "-I$SOURCE_DIR/tests/support")
[ "$1" = objcore ] || flags+=(-DTEST_GNUSTEP "$SOURCE_DIR/tests/support/root.m")

build() { clang-19 -gdwarf-4 -D_GNU_SOURCE "$@" "$TEST_DIR/inputs/checked.m" "${flags[@]}" -o checked; }

silent() {
    "$@" 2>errors || echo "status $?" >>errors
    diff /dev/null errors
}

# By chance of layout, a stale copy of the pointer in a register or on the stack would hide the leak.
leak=(env LSAN_OPTIONS=use_stacks=0:use_registers=0 ./checked leak)

build -fsanitize=address
silent ./checked
ends 1 heap-use-after-free ./checked send
ends 1 heap-use-after-free ./checked release
ends 1 'in 1 allocation(s)' "${leak[@]}"

build -fsanitize=leak
silent ./checked
ends 23 'in 1 allocation(s)' "${leak[@]}"

build -fsanitize=thread
silent ./checked
ends 66 'data race' ./checked race

build
memcheck=(valgrind -q --leak-check=full --error-exitcode=9
    "--suppressions=$SOURCE_DIR/tests/support/valgrind.supp" ./checked)
silent "${memcheck[@]}"
ends 9 "free'd" "${memcheck[@]}" send
ends 9 'definitely lost' "${memcheck[@]}" leak
