# Debian's libBlocksRuntime, before or after objcore, in a program with a C library that uses it.
# expect: kept ran dealloc cleared
# expect: kept ran dealloc cleared
# expect: kept ran dealloc cleared
# expect: kept ran dealloc cleared
. "$SOURCE_DIR/tests/support/flags.bash"
use_module objcore
export LD_LIBRARY_PATH=.

"$OBJC" -fblocks -fPIC -shared "$TEST_DIR/inputs/queue.c" -lBlocksRuntime -o libqueue.so
for arc in -fobjc-arc -fno-objc-arc; do
    "$OBJC" "${cflags[@]}" $arc -c "$TEST_DIR/inputs/queue_user.m" -o main.o
    "$OBJC" "${cflags[@]}" main.o -L. -lqueue -lBlocksRuntime "${libs[@]}" -o before
    "$OBJC" "${cflags[@]}" main.o "${libs[@]}" -L. -lqueue -lBlocksRuntime -o after
    ./before
    ./after
done
