// A million objects, each owning the next, are freed from the head in their usual order: on the
// main thread, on a small stack, and when the last one throws.
// runtime: apple gnustep
// arc: yes
#include "test.h"

static long length = 1000000, next_to_die;
static int last_throws;

@interface Link : NSObject {
  @public
    Link *next;
    long position;
}
@end

@implementation Link
- (void)dealloc {
    CHECK_EQ(position, next_to_die++);
    if (last_throws && position == length - 1) @throw [NSObject class];
}
@end

@interface Bare : NSObject {
  @public
    id next;
}
@end

@implementation Bare
@end

__attribute__((ns_returns_retained)) static Link *make_link(long position) {
    Link *link = [Link new];
    link->position = next_to_die = position;
    return link;
}

__attribute__((ns_returns_retained)) static Link *make_chain(int by_association) {
    Link *head = nil;
    for (long position = length; position--;) {
        Link *link = make_link(position);
        if (by_association)
            objc_setAssociatedObject(link, &length, head, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        else
            link->next = head;
        head = link;
    }
    return head;
}

// The compiler takes a release for one that cannot throw.
static void (*volatile release_now)(void *) = (void (*)(void *))objc_release;

static void free_chain(int by_association) {
    void *head = (__bridge_retained void *)make_chain(by_association);
    release_now(head);
    CHECK_EQ(next_to_die, length);
}

static void *free_own_chain(void *unused) {
    free_chain(0);
    return NULL;
}

static void free_on_stack_of(size_t size) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    if (pthread_attr_setstacksize(&attributes, size) != 0) return; // below this machine's least
    CHECK_EQ(pthread_create(&thread, &attributes, free_own_chain, NULL), 0);
    join_thread(thread);
}

// Only the far end, a Link, shows that the chain was freed.
static void free_unseen_chain(int of_blocks) {
    id head = make_link(length - 1);
    for (long i = 0; i < length; i++) {
        id next = head;
        if (of_blocks) {
            head = ^{
                return next;
            };
        } else {
            head = [Bare new];
            ((Bare *)head)->next = next;
        }
    }
    head = nil;
    CHECK_EQ(next_to_die, length);
}

int main(void) {
    // TSan keeps a stack of its own, which cannot grow.
    if (has_feature("tsan")) return 77;
    if (!has_feature("native") || has_feature("sanitized")) length /= 10;
    free_own_chain(NULL);
    free_on_stack_of(256 << 10);
    free_unseen_chain(0);
    length /= 5;
    free_on_stack_of(32 << 10);
    free_chain(1);
    free_unseen_chain(1);

    // ASan warns of a throw from a stack that it does not know.
    if (has_feature("asan")) return 0;
    last_throws = 1;
    @try {
        free_own_chain(NULL);
    } @catch (id thrown) {
        last_throws = 0;
    }
    CHECK(!last_throws && next_to_die == length);
    free_own_chain(NULL);
}
