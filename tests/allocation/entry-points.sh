# A1, A2: which runtime calls the module's flags make of each way to allocate.
. "$SOURCE_DIR/tests/support/flags.bash"
use_module objcore

calls() {
    printf '#import <objc/NSObject.h>
@interface X : NSObject @end
@implementation X
+ (id)make:(struct _NSZone *)zone { return %s; }
@end' "$1" | "$OBJC" "${cflags[@]}" -x objective-c -c - -o case.o
    echo "$1: $(nm -u case.o | grep -oE 'objc_(alloc|msgSend|opt)\w*' | xargs)"
}

calls '[X alloc]'             # expect: [X alloc]: objc_alloc
calls '[X allocWithZone:nil]' # expect: [X allocWithZone:nil]: objc_allocWithZone
calls '[[X alloc] init]'      # expect: [[X alloc] init]: objc_alloc_init
calls '[super alloc]'         # expect: [super alloc]: objc_msgSendSuper2
calls '[X allocWithZone:zone]' # expect: [X allocWithZone:zone]: objc_msgSend
calls '[X new]'               # expect: [X new]: objc_msgSend
