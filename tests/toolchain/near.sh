# An optimised program uses its own copy of the hot entry points only where that changes nothing.
# requires: x86_64 !sanitized !system-heap
. "$SOURCE_DIR/tests/cli/support.bash"
. "$SOURCE_DIR/tests/support/flags.bash"
export OBJC_PRINT_FAST_PATHS=YES

echo '#include <dlfcn.h>
      int puts(const char *);
      int objc_sync_enter(void *object) {
          puts("interposer");
          return ((int (*)(void *))dlsym(RTLD_NEXT, "objc_sync_enter"))(object);
      }' | "$OBJC" -D_GNU_SOURCE -xc -fPIC -shared - -o interposer.so

use_module objcore
compile=("$OBJC" -O2 "${cflags[@]}" -I"$SOURCE_DIR/tests/support" -fobjc-arc)
source=$TEST_DIR/inputs/near.m
"${compile[@]}" -c "$source" -o near.o
"${compile[@]}" near.o "${libs[@]}" -o program
ends 0 'calls: near' ./program
ends 0 'OBJC_DISABLE_NEAR_CALLS is set' env OBJC_DISABLE_NEAR_CALLS=YES ./program
ends 0 interposer env LD_PRELOAD=./interposer.so ./program
"${compile[@]}" -fno-pie -no-pie -fuse-ld=gold "$source" "${libs[@]}" -o fixed
ends 0 'calls: near' ./fixed

archive=$libdir/libobjcore-near.a
build=$(strings "$archive" | grep -xE '[0-9a-f]{64}')
LC_ALL=C sed "s/$build/${build//?/0}/" program >older
chmod +x older
ends 0 'linked with another build' ./older

# The archive is optional, and a shared library or an opted-out file makes no use of it.
"${compile[@]}" near.o "${libs[@]/-lobjcore-near/-lc}" -o without
./without
[[ $(nm -u without) == *objc_retain_near* ]]
for flag in -fPIC -O0 -DOBJC_NO_NEAR_CALLS; do
    "${compile[@]}" $flag -c "$source" -o plain.o
    [[ $(nm plain.o) != *_near* ]]
done

# The header leads to every entry point, and no source has brought a variable of its own.
diff <(nm -g --defined-only -j "$archive" | grep _near$) <(nm -u -j near.o | grep _near$)
for name in $(nm "$archive" | awk '$2 ~ /^[bBdD]$/ && $3 !~ /^\.L/ { print $3 }'); do
    grep -qw "${name%_target}" "$SOURCE_DIR"/src/near/{imports.h,program/connect.c} ||
        ends 0 "no variable $name" true
done
readelf -n "$archive" | grep 'IBT, SHSTK'

# Before the copy has connected, its calls reach the library.
echo 'void work(void); __attribute__((constructor)) static void early(void) { work(); }' |
    "$OBJC" -xc -fPIC -shared - -x none "${libs[@]}" -o libearly.so
"${compile[@]}" near.o -Wl,--no-as-needed ./libearly.so "${libs[@]}" -o early
ends 0 'calls: near' ./early
