# A program with no C++ in it loads libstdc++ at its first throw, not at launch; a static one has it.
# requires: !sanitized
# expect: absent caught present
# expect: absent caught absent
cat >main.m <<'END'
#include <objc/NSObject.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

static int is_cxx(struct dl_phdr_info *image, size_t size, void *unused) {
    return strstr(image->dlpi_name, "libstdc++") != NULL;
}

static const char *presence(void) { return dl_iterate_phdr(is_cxx, NULL) ? "present" : "absent"; }

int main(void) {
    printf("%s ", presence());
    @try {
        @throw [NSObject new];
    } @catch (NSObject *object) {
        printf("caught %s\n", presence());
    }
}
END
. "$SOURCE_DIR/tests/support/flags.bash"
use_module objcore
"$OBJC" -D_GNU_SOURCE main.m "${cflags[@]}" "${libs[@]}" -o dynamic
./dynamic
use_module objcore --static
"$OBJC" -D_GNU_SOURCE -static main.m "${cflags[@]}" "${libs[@]}" -o static
./static
