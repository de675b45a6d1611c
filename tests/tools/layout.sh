# objcore layout: ivars, sizes, the record, the chains and the fast paths.
. "$TEST_DIR/support/checks.sh"

for abi in $(abis); do
    build "$abi" shapes
    objcore layout ./shapes --class Shape > out
    in_order out '^Shape : Base$' ' 0 +8 +isa +Class' ' 8 +1 +flag +char +- +Base$' \
        ' 9 +7 +\(padding\)' ' 16 +8 +weight +double' ' 24 +8 +strong +Base \* +strong +Shape$' \
        ' 32 +8 +weak +id<Named> +weak' ' 40 +8 +unretained +id +unretained' ' handler +block +strong' \
        ' 56 +8 +origin +struct Point ' ' names +char \*\* ' ' 72 +12 +grid +short\[2\]\[3\]' \
        ' 84 +4 +\(padding' ' 88 +8 +\(padding' 'unaligned size +84$' 'instance size +88 ' \
        'allocated size +96 ' 'isa +0x.*metaclass Shape' 'superclass +0x.*Base' 'cache +0x' \
        'bits → rw' 'rw → ro' \
        'instance → Shape → Shape \(metaclass\) → NSObject \(metaclass\) → itself' \
        'Shape → Base → NSObject → nil' 'Base \(metaclass\) → NSObject \(metaclass\) → NSObject → nil' \
        'alloc +no +lost to \+\[Base allocWithZone:\]' 'retain, release +yes' \
        'dealloc +no +lost to -\[Shape dealloc\]' 'lost to -\[Shape .cxx_destruct\]'
    lacks out 'main ran' Plain

    objcore layout ./shapes > out
    in_order out '^Base :' '^Plain :' '^ +alloc +yes' '^Shape :'
    lacks out Built Block
    objcore layout ./shapes --at-exit --class Built,Plain > out
    in_order out 'main ran' '^Built : Plain' 'built at run time' '^Plain :' '; initialized$'
    refuses "no class named 'Built'.*--at-exit" objcore layout ./shapes --class Plain --class Built
    lacks out 'Plain :'
done

printf '#include <objc/NSObject.h>\n@interface A : NSObject { id held; } @end\n@implementation A @end\n' > 'no main.m'
objcore layout -fno-objc-arc 'no main.m' > out
has out ' 8 +8 +held +id +manual' 'packed isa +yes'
cat > packed.mm <<'SOURCE'
#include <objc/NSObject.h>
template <class> struct Box { long word; };
@interface A : NSObject { int low : 3, high : 7; char next; Box<void(int)> box; } @end
@implementation A @end
SOURCE
objcore layout packed.mm > out
in_order out ' 8 +1 +low +bit field : 3' ' 8 +2 +high' ' 10 +1 +next' ' 11 +5 +\(padding' \
    ' 16 +8 +box +struct Box<void \(int\)> '
refuses 'true is not linked' objcore layout /bin/true
