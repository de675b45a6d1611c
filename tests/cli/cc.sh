# objcore cc: separate steps without warnings, other languages, a Mac's flags, static archives.
# requires: !sanitized
. "$SOURCE_DIR/tests/cli/support.bash"
quiet() { "$@" 2>&1 | diff /dev/null -; }

echo 'int plain(void) { return 1; }' >plain.c
echo '#include <string>
      extern "C" int length(const char *s) { return std::string(s).size(); }' >length.mm
quiet objcore cc -Wall -c "$TEST_DIR/inputs/echo.m" plain.c length.mm
quiet objcore cc echo.o plain.o length.o -framework Foundation -lobjc -o echo
ends 1 '[x]' ./echo x
ends 0 'clang version' objcore cc --version
echo '#import <Foundation/Foundation.h>' >prefix.h
quiet objcore cc -x objective-c-header prefix.h -o prefix.pch
quiet objcore cc -static echo.o -o static
ends 1 '[x]' ./static x

echo '#import <objc/NSObject.h>
      @implementation NSObject (Extra)
      + (int)extra { return 7; }
      @end' >extra.m
echo '#import <objc/NSObject.h>
      @interface NSObject (Extra)
      + (int)extra;
      @end
      int main(void) { return [NSObject extra]; }' >main.m
objcore cc -c extra.m main.m
ar rc libextra.a extra.o
for archive in "libextra.a" "-L . -l extra" "-L. -lextra ./libextra.a -Wl,-ObjC"; do
    # shellcheck disable=SC2086 # several words
    quiet objcore cc main.o $archive -o main
    ends 7 '' ./main
done
