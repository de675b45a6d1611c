# A program is lent near calls at launch, however it binds its imports.
# requires: x86_64 native !sanitized !system-heap has-gnustep
. "$SOURCE_DIR/tests/cli/support.bash"
. "$SOURCE_DIR/tests/support/flags.bash"
use_module objcore-gnustep
export OBJC_FORCE_NEAR_CALLS=YES
support=$SOURCE_DIR/tests/support
compile=("$OBJC" -O2 "${cflags[@]}" -I"$support" -DTEST_GNUSTEP)

cat >where.m <<'END'
#define _GNU_SOURCE
#include "test.h"
#include <dlfcn.h>

@interface Lender : NSObject
@end
@implementation Lender
- (void)dealloc {
    Dl_info caller;
    CHECK(dladdr(__builtin_return_address(0), &caller));
    int is_near = (uintptr_t)caller.dli_fbase >> 37 == (uintptr_t)test_notes >> 37;
    // A thread's first dealloc goes by way of the library, which looks for the end of the stack.
    static int deaths;
    if (deaths++) printf("%s, %s\n", basename(caller.dli_fname), is_near ? "near" : "far");
    [super dealloc];
}
@end

int main(void) {
#ifdef __PIE__ // otherwise the linker would give these addresses in the program
    static void *volatile table[] = {objc_msgSend, object_dispose};
    CHECK(table[0] == objc_msgSend && table[1] == object_dispose);
#endif
    CHECK(dlerror() == NULL);
    @autoreleasepool {
        for (int i = 0; i < 2; i++) [[Lender new] autorelease];
    }
}
END
build() { "${compile[@]}" where.m "$support/root.m" "$@" "${libs[@]}" -fuse-ld=lld -o where; }

build
if ! OBJC_PRINT_FAST_PATHS=YES ./where 2>&1 | grep -c 'counts: biased'; then exit 77; fi
for flags in -Wl,-z,lazy '-Wl,-z,now -fno-plt' -Wl,-z,norelro '-fno-pie -no-pie'; do
    # shellcheck disable=SC2086 # several flags
    build $flags
    ends 0 'libobjc-near.so, near' ./where
done
[[ $(nm where) != *_near* ]]
echo 'void *dlsym(void *, const char *); int puts(const char *);
      void objc_autoreleasePoolPop(void *token) {
          puts("interposer");
          ((void (*)(void *))dlsym((void *)-1, "objc_autoreleasePoolPop"))(token);
      }' | "$OBJC" -xc -fPIC -shared - -o interposer.so
ends 0 interposer env LD_PRELOAD=./interposer.so ./where
ends 0 'libobjc.so.4.6, far' env OBJC_DISABLE_NEAR_CALLS=YES ./where
ends 0 'libobjc.so.4.6, far' bash -c 'ulimit -v 4000000 && ./where'

# The runtime works when it is copied alone, or beside another build's copy.
mkdir alone
cp "$libdir/libobjc.so.4.6" alone
ends 0 'libobjc.so.4.6, far' env LD_LIBRARY_PATH=alone ./where
build=$(strings "$libdir/libobjc-near.so" | grep -xE '[0-9a-f]{64}')
LC_ALL=C sed "s/$build/${build//?/0}/" "$libdir/libobjc-near.so" >alone/libobjc-near.so
ends 0 'libobjc.so.4.6, far' env LD_LIBRARY_PATH=alone ./where
