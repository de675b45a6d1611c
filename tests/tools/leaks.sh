# objcore leaks: what counts as reachable, where leaks were allocated, and retain cycles.
# timeout: 300
. "$TEST_DIR/support/checks.sh"

check_cycles() {
    exits 1 objcore leaks ./leaky -- cycles
    in_order out '^Live at exit: 11 objects' '^ +1 +10[0-9]{4}  Large$' '^ +4 +192  (Node|Child)$' \
        '^Leaked.*: 11 objects' "1 × Large, .* $(at leaky large) in make_cycles" 'called from .* in main' \
        '^Retain cycles: 6$' '^  3 × Child.other → Node.next → Child$'
    has out "3 × Node, 144 bytes, allocated at $(at leaky parent)" "3 × Child, .*$(at leaky child)" \
        "1 × Node.handler → block at $(at leaky block) \(capture\) → Node\$" \
        '1 × Child.handler → block at .*__block variable\) → Child$' \
        '1 × Large \(associated object\) → Large$'
}

for abi in $(abis); do
    build "$abi" leaky
    exits 0 objcore leaks ./leaky -- clean
    has out '^Live at exit: 0 objects' '^No leaks'
    exits 0 objcore leaks ./leaky -- kept
    has out ' 1 +10[0-9]{4}  Large$' '^No leaks'
    exits 0 objcore leaks ./leaky -- blocked
    has out ' 6 +288  Node$' '^No leaks'
    check_cycles
    OBJC_SYSTEM_HEAP=YES check_cycles
    OBJC_ZOMBIES=YES exits 0 objcore leaks ./leaky -- clean

    exits 1 objcore leaks ./leaky -- plain
    has out '^Leaked.*: 3 objects' 'Node, .* in owned'
    lacks out 'cycle[s:]'
    exits 1 objcore leaks ./leaky -- ring 200000
    has out '^Retain cycles: 1$' 'Node.next \(200000 times\) → Node$'
    exits 0 objcore leaks -o report ./leaky -- live 200000
    has report '^ +200000 +9600000  Node$'
done

build apple leaky -O2
exits 0 objcore leaks ./leaky -- kept
exits 1 objcore leaks ./leaky -- cycles
has out '^Retain cycles: 6$'
refuses "own exit status was 1" objcore leaks ./leaky -- fails
refuses 'no report: .*SIGKILL' objcore leaks ./leaky -- killed
refuses 'without calling exit' objcore leaks ./leaky -- quit
refuses 'true is not linked' objcore leaks /bin/true
refuses 'cannot write missing/out' objcore leaks -o missing/out ./leaky

cat > manual.m <<'SOURCE'
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <stdlib.h>
@interface Owner : NSObject
@property(retain) id part;
@property(assign) id delegate;
@end
@implementation Owner
@end
int main(void) {
    Owner *owner = [Owner new], *part = [[Owner new] autorelease];
    owner.part = [Owner new];
    @autoreleasepool { [owner.part setDelegate:owner]; }
    free(class_createInstance([Owner class], 0));
    class_createInstance([NSObject class], 64);
}
SOURCE
exits 1 objcore leaks -fno-objc-arc manual.m
has out '^Live at exit: 4 objects' '^Leaked.*: 3 objects' '1 × NSObject, 80 bytes, allocated at manual.m:15 '
lacks out cycle

cat > mixed.mm <<'SOURCE'
#include <objc/NSObject.h>
@interface Pair : NSObject { @public struct { id held; __unsafe_unretained id seen; } both; } @end
@implementation Pair @end
namespace app {
void lose() {
    Pair *a = [Pair new], *b = [Pair new];
    a->both.held = b->both.held = b, b->both.seen = a, (void)(__bridge_retained void *)a;
}
}
int main() { app::lose(); }
SOURCE
exits 1 objcore leaks mixed.mm
has out '2 × Pair, 64 bytes, allocated at mixed.mm:6 in lose$' '1 × Pair.both → Pair$' \
    'Pair.both \(if retained\) → '
