// A second free, or a write over the links of a freed object, stops the program with a message.
// Under the GNUstep ABI the write is reported, and the program goes on without the damaged list.
// runtime: apple gnustep
// requires: native !system-heap
#include "process.h"

// clang-format off
@interface Plain : NSObject { @public unsigned char bytes[8]; } @end
@implementation Plain @end

@interface Destructing : Plain @end
@implementation Destructing
- (void)dealloc { [super dealloc]; }
@end
// clang-format on

static void *release_it(void *object) {
    objc_release(object);
    return NULL;
}

enum { ELSEWHERE = 1, DESTRUCTING = 2, KINDS = 4 };

// It is freed between two others, so that it is at neither end of a list.
static Plain *freed_object(long kind) {
    Class cls = kind & DESTRUCTING ? [Destructing class] : [Plain class];
    id objects[] = {[cls new], [cls new], [cls new]};
    for (int i = 0; i < 3; i++) {
        if (kind & ELSEWHERE)
            join_thread(start_thread(release_it, objects[i]));
        else
            objc_release(objects[i]);
    }
    return objects[1];
}

static void release_again(long kind) { objc_release(freed_object(kind)); }
static void release_elsewhere(long kind) {
    join_thread(start_thread(release_it, freed_object(kind)));
}
static void dispose_again(long kind) { object_dispose(freed_object(kind)); }
static void send_again(long kind) { SEND(void, freed_object(kind), "dealloc"); }

static _Alignas(16) char elsewhere[32];

static void use_up_the_page(void) {
    for (int i = 0; i < 20000; i++) CHECK((char *)[Plain new] != elsewhere);
}

static void flip_bit(long bit) {
    freed_object(0)->bytes[bit / 8] ^= 1 << bit % 8;
    use_up_the_page();
}

static void store_address(long kind) {
    const void *address = elsewhere;
    memcpy(freed_object(kind)->bytes, &address, sizeof address);
    use_up_the_page();
}

static void check_stops(void (*misuse)(long), long argument, const char *words) {
    struct ending ending = in_child(misuse, argument);
    int goes_on = has_feature("gnustep") && (misuse == flip_bit || misuse == store_address);
    if (goes_on ? ending.status || !strstr(ending.message, words) : !stopped_with(&ending, words))
        TEST_FAIL("case %ld: status %#x, wanting \"%s\": %s", argument, ending.status, words,
                  ending.message);
}

int main(void) {
    for (long kind = 0; kind < KINDS; kind++) {
        check_stops(release_again, kind, "was deallocated");
        check_stops(release_elsewhere, kind, "was deallocated");
        check_stops(send_again, kind, "was deallocated");
        check_stops(dispose_again, kind, "deallocated twice");
        check_stops(store_address, kind, "written to after it was deallocated");
    }
    for (long bit = 0; bit < 64; bit++) check_stops(flip_bit, bit, "written to after");
}
