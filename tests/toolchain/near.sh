# An optimised program uses its own copy of the hot entry points only where that changes nothing.
# requires: x86_64 !sanitized !system-heap has-gnustep
. "$SOURCE_DIR/tests/cli/support.bash"
. "$SOURCE_DIR/tests/support/flags.bash"
export OBJC_PRINT_FAST_PATHS=YES
support=$SOURCE_DIR/tests/support

echo '#include <dlfcn.h>
      int puts(const char *);
      int objc_sync_enter(void *object) {
          puts("interposer");
          return ((int (*)(void *))dlsym(RTLD_NEXT, "objc_sync_enter"))(object);
      }' | "$OBJC" -D_GNU_SOURCE -xc -fPIC -shared - -o interposer.so

for module in objcore objcore-gnustep; do
    use_module $module
    compile=("$OBJC" -O2 "${cflags[@]}" -I"$support")
    objects=(near.o)
    if [ $module = objcore-gnustep ]; then
        compile+=(-DTEST_GNUSTEP -fuse-ld=lld -Wno-unused-command-line-argument)
        "${compile[@]}" -c "$support/root.m" -o root.o
        objects+=(root.o)
    fi
    "${compile[@]}" -fobjc-arc -c "$TEST_DIR/inputs/near.m" -o near.o
    "${compile[@]}" "${objects[@]}" "${libs[@]}" -o program
    ends 0 'calls: near' ./program
    ends 0 'OBJC_DISABLE_NEAR_CALLS is set' env OBJC_DISABLE_NEAR_CALLS=YES ./program
    ends 0 interposer env LD_PRELOAD=./interposer.so ./program

    archive=$libdir/lib$module-near.a
    build=$(strings "$archive" | grep -xE '[0-9a-f]{64}')
    LC_ALL=C sed "s/$build/${build//?/0}/" program >older
    chmod +x older
    ends 0 'linked with another build' ./older

    # The archive is optional, and a shared library or an opted-out file makes no use of it.
    "${compile[@]}" "${objects[@]}" "${libs[@]/-l$module-near/-lc}" -o without
    ./without
    [[ $(nm -u without) == *objc_retain_near* ]]
    for flag in -fPIC -O0 -DOBJC_NO_NEAR_CALLS; do
        "${compile[@]}" $flag -fobjc-arc -c "$TEST_DIR/inputs/near.m" -o plain.o
        [[ $(nm plain.o) != *_near* ]]
    done

    # The header leads to every entry point, and no source has brought a variable of its own.
    diff <(nm -g --defined-only -j "$archive" | grep _near$) <(nm -u -j near.o | grep _near$)
    for name in $(nm "$archive" | awk '$2 ~ /^[bBdD]$/ && $3 !~ /^\.L/ { print $3 }'); do
        grep -qw "${name%_target}" "$SOURCE_DIR"/src/near/{imports.h,program/connect.c} \
            "$SOURCE_DIR"/src/abi/*/abi.h || ends 0 "no variable $name" true
    done
    readelf -n "$archive" | grep 'IBT, SHSTK'
done

# Before the copy has connected, its calls reach the library.
use_module objcore
echo 'void work(void); __attribute__((constructor)) static void early(void) { work(); }' |
    "$OBJC" -xc -fPIC -shared - -x none "${libs[@]}" -o libearly.so
"$OBJC" -O2 "${cflags[@]}" -I"$support" -fobjc-arc "$TEST_DIR/inputs/near.m" \
    -Wl,--no-as-needed ./libearly.so "${libs[@]}" -o early
ends 0 'calls: near' ./early
