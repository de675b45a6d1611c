# An image of another ABI, or a second runtime, stops the program with its name and the cure.
# requires: has-gnustep
. "$SOURCE_DIR/tests/support/flags.bash"
cat >part.m <<'END'
__attribute__((objc_root_class)) @interface Part { Class isa; } @end
@implementation Part @end
END
cat >host.m <<'END'
#include <dlfcn.h>
#include <objc/runtime.h>
int main(int argc, char **argv) {
    if (argc > 1 && !dlopen(argv[1], RTLD_LAZY)) return 2;
    return objc_getClass("Absent") != 0;
}
END

# build MODULE CLANG-ARGUMENTS
build() {
    use_module "$1"
    "$OBJC" "${@:2}" "${cflags[@]}" "${libs[@]}" -Xlinker -rpath -Xlinker "$PWD"
}

# refused PATTERN COMMAND
refused() {
    if "${@:2}" 2>message; then exit 1; fi
    grep -q "$1" message || { cat message >&2 && exit 1; }
}

for module in objcore objcore-gnustep; do
    build $module host.m -o host-$module
    build $module -shared -fPIC part.m -o libpart-$module.so
    for abi in gcc gnustep-1.9; do
        "$OBJC" -fobjc-runtime=$abi -shared -fPIC part.m -o $abi.so
        refused "$abi.so was compiled for an old .*--libs $module\$" ./host-$module ./$abi.so
    done
done

"$OBJC" -fobjc-runtime=gnustep-2.0 -shared -fPIC part.m -o unlinked.so
refused 'unlinked.so was compiled for the GNUstep ABI.*--libs objcore$' ./host-objcore ./unlinked.so

two='two Objective-C runtimes.*libpart-'
refused "$two" ./host-objcore ./libpart-objcore-gnustep.so
refused "$two" ./host-objcore-gnustep ./libpart-objcore.so
build objcore-gnustep host.m -Wl,--no-as-needed -L. -lpart-objcore -o linked
refused "$two" ./linked
