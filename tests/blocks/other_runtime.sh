# Debian's libBlocksRuntime, before or after objcore, in a program with a C library that uses it.
# expect: kept ran dealloc cleared
# expect: kept ran dealloc cleared
# expect: kept ran dealloc cleared
# expect: kept ran dealloc cleared
read -ra cflags <<<"$(pkg-config --cflags objcore)"
read -ra libs <<<"$(pkg-config --libs objcore)"
rpath=-Wl,-rpath,$(pkg-config --variable=libdir objcore):$PWD

"$OBJC" -fblocks -fPIC -shared "$TEST_DIR/inputs/queue.c" -lBlocksRuntime -o libqueue.so
for arc in -fobjc-arc -fno-objc-arc; do
    "$OBJC" "${cflags[@]}" $arc -c "$TEST_DIR/inputs/queue_user.m" -o main.o
    "$OBJC" "${cflags[@]}" main.o -L. -lqueue -lBlocksRuntime "${libs[@]}" "$rpath" -o before
    "$OBJC" "${cflags[@]}" main.o "${libs[@]}" -L. -lqueue -lBlocksRuntime "$rpath" -o after
    ./before
    ./after
done
