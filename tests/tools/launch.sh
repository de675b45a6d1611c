# The tools reach a program wherever it, they and their temporary files are, and however it is linked.
. "$TEST_DIR/support/checks.sh"

cat > library.m <<'SOURCE'
#include <objc/NSObject.h>
#include <unistd.h>
void work(void) { (void)chdir("/"), [NSObject new]; }
SOURCE
echo 'void work(void); int main(void) { work(); }' > host.c
objcore cc -g -fno-objc-arc -shared -fPIC -Wl,--disable-new-dtags library.m -o libwork.so
"$OBJC" host.c -L. -lwork -Wl,-rpath,"$PWD" -o host

# Only the library needs the runtime, and its DT_RPATH names the ordinary one.
objcore trace -o out ./host
has out 'library\.m:3 in work'

mkdir -p "témp files" "a prefix"/{bin,lib/objcore}
cp "$OBJCORE_PREFIX/bin/objcore" "a prefix/bin"
ln -s "$OBJCORE_PREFIX/lib/objcore/inspect" "a prefix/lib/objcore"
TMPDIR="témp files" exits 1 "a prefix/bin/objcore" leaks ./host
has out '1 × NSObject, .* library\.m:3 in work'
lacks out ld.so
