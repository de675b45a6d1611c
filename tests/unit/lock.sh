# A second thread comes to a lock while its sole user is taking it at full speed.
# requires: x86_64 !sanitized clang19+
"$OBJC" -std=gnu23 -O2 -pthread -D_GNU_SOURCE -I"$SOURCE_DIR"/{src,tests/support,include} \
    "$TEST_DIR/inputs/lock.c" "$SOURCE_DIR"/src/base/{lock,barrier,thread,sanitizer,fatal}.c -o lock
./lock
