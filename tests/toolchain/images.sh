# However an image was built, its classes are either found or the runtime says why not.
# requires: !sanitized
. "$SOURCE_DIR/tests/cli/support.bash"
. "$SOURCE_DIR/tests/support/flags.bash"
use_module objcore
export LD_LIBRARY_PATH=$OBJCORE_PREFIX/lib
bare=(-fobjc-runtime=macosx-10.15 -fPIC -shared)
"$OBJC" "$TEST_DIR/inputs/host.c" -o host
echo 'int puts(const char *);
      id objc_getClass(const char *);
      __attribute__((objc_root_class)) @interface Lone @end
      @implementation Lone @end
      void run(void) { puts(objc_getClass("Lone") ? "found" : "missing"); }' >lone.m

# Either half of the flags is enough, and -lobjc does for the second.
"$OBJC" -fPIC -shared "${cflags[@]}" lone.m -o header-only.so
ends 0 found ./host libobjcore.so.1 ./header-only.so
"$OBJC" "${bare[@]}" lone.m "${libs[@]}" -o libs-only.so
ends 0 found ./host ./libs-only.so
"$OBJC" "${bare[@]}" lone.m -L"$OBJCORE_PREFIX"/lib{,/objcore} -lobjc -o script.so
ends 0 found ./host ./script.so

"$OBJC" "${bare[@]}" lone.m -o neither.so
ends 134 'neither.so holds Objective-C that the runtime cannot find' \
    ./host libobjcore.so.1 ./neither.so
"$OBJC" "${bare[@]}" lone.m -L"$OBJCORE_PREFIX/lib" -lobjcore -o unprepared.so
ends 134 'unprepared.so holds Objective-C that the runtime cannot find' ./host ./unprepared.so

# Failed look-ups come before each load, and a plain library that was last in the list has gone.
echo '#include <dlfcn.h>
      #include <objc/runtime.h>
      int main(int argc, char **argv) {
          for (int i = 1; i <= argc; i++) {
              if (objc_getClass("Absent") || objc_getClass("Absent")) return 1;
              void *library = i < argc ? dlopen(argv[i], RTLD_NOW) : 0;
              if (objc_getClass("Absent")) return 1;
              if (library) dlclose(library);
          }
      }' >asker.m
echo 'int plain;' | "$OBJC" -xc -fPIC -shared - -o plain.so
"$OBJC" "${cflags[@]}" asker.m "${libs[@]}" -o asker
for before in '' ./plain.so './header-only.so ./plain.so'; do
    # shellcheck disable=SC2086 # several libraries
    MALLOC_PERTURB_=255 ends 134 'neither.so holds Objective-C' ./asker $before ./neither.so
done

# The start object does not cost an image its branch protection.
readelf -n "$OBJCORE_PREFIX/lib/libobjcore-start.a" | grep -E 'IBT, SHSTK|BTI, PAC'
