# At launch, a plugin that another thread has mapped but not yet relocated is left alone.
# requires: !sanitized
# expect: before 0
# expect: after 1
cat >main.m <<'END'
#import <objc/runtime.h>
#import <objc/NSObject.h>
#include <stdio.h>
void finish_loading(void);
int main(void) {
    printf("before %d\n", [NSObject class] && objc_getClass("Stalled"));
    finish_loading();
    printf("after %d\n", objc_getClass("Stalled") != Nil);
}
END
"$OBJC" -fPIC -shared "$TEST_DIR/inputs/racer.c" -o libracer.so
. "$SOURCE_DIR/tests/support/flags.bash"
use_module objcore
"$OBJC" -fPIC -shared "$TEST_DIR/inputs/stalled.m" "${cflags[@]}" "${libs[@]}" -o stalled.so
# Libraries that do not need each other are initialised in reverse link order.
"$OBJC" main.m "${cflags[@]}" "${libs[@]}" -L. -lracer -o main
LD_LIBRARY_PATH=. ./main
