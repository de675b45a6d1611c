// B29: threads share, hand over and drop objects. Each dies exactly once, and its dealloc sees
// what the other threads wrote.
// runtime: apple gnustep
// run:
// run: OBJC_DISABLE_BIASED_COUNTS=YES
// run: OBJC_SYSTEM_HEAP=YES
// run(apple): OBJC_DISABLE_NONPOINTER_ISA=YES
#include "test.h"
#include <stdatomic.h>

enum { THREADS = 4, GENERATIONS = 5, STEPS = 6000, SLOTS = 64, HELD = 16 };
enum { MOST = THREADS * GENERATIONS * STEPS };

static atomic_int made, deaths[MOST];
static _Atomic(void *) mailboxes[SLOTS];
static id weak_slots[SLOTS];

@interface Parcel : NSObject {
  @public
    int serial;
    int visits[THREADS]; // each written by one thread, with no lock
    atomic_int total;
}
@end
@implementation Parcel
- (id)init {
    CHECK_EQ(total, 0);
    serial = made++;
    return self;
}
- (void)dealloc {
    int sum = 0;
    for (int i = 0; i < THREADS; i++) sum += visits[i];
    CHECK_EQ(sum, atomic_load_explicit(&total, memory_order_relaxed));
    CHECK_EQ(deaths[serial]++, 0);
    [super dealloc];
}
@end

static void visit(Parcel *parcel, int thread) {
    CHECK_EQ(atomic_load_explicit(&deaths[parcel->serial], memory_order_relaxed), 0);
    parcel->visits[thread]++;
    atomic_fetch_add_explicit(&parcel->total, 1, memory_order_relaxed);
}

/// Does one random thing with a reference that this thread owns, and returns the one it owns next.
static Parcel *step(Parcel *own, uint64_t *seed) {
    uint32_t slot = random_below(seed, SLOTS);
    switch (random_below(seed, 8)) {
    case 0: [own release]; return [Parcel new];
    case 1: return atomic_exchange(&mailboxes[slot], own);
    case 2: [(id)atomic_exchange(&mailboxes[slot], [own retain]) release]; return own;
    case 3: objc_storeWeak(&weak_slots[slot], own); return own;
    case 4: [own release]; return objc_loadWeakRetained(&weak_slots[slot]);
    case 5: [own autorelease]; return [Parcel new];
    case 6:
        for (uint32_t i = 0; i < slot * 5; i++) [own retain];
        for (uint32_t i = 0; i < slot * 5; i++) [own release];
        return own;
    default:
        if (!own) return nil;
        Parcel *attached = [Parcel new];
        objc_setAssociatedObject(own, &made, attached, OBJC_ASSOCIATION_RETAIN);
        [attached release];
        return own;
    }
}

static void *work(void *number) {
    uint64_t seed = (uintptr_t)number;
    Parcel *held[HELD] = {0};
    for (int batch = 0; batch < STEPS / 100; batch++) {
        @autoreleasepool {
            for (int i = 0; i < 100; i++) {
                Parcel **own = &held[random_below(&seed, HELD)];
                *own = step(*own, &seed);
                if (*own) visit(*own, (int)((uintptr_t)number % THREADS));
            }
        }
    }
    for (int i = 0; i < HELD; i++) [held[i] release];
    return NULL;
}

int main(void) {
    // Each generation inherits objects whose makers have exited.
    for (long generation = 0; generation < GENERATIONS; generation++) {
        pthread_t threads[THREADS];
        for (long i = 1; i < THREADS; i++)
            threads[i] = start_thread(work, (void *)(generation * THREADS + i));
        work((void *)(generation * THREADS));
        for (int i = 1; i < THREADS; i++) join_thread(threads[i]);
    }
    for (int i = 0; i < SLOTS; i++) [(id)atomic_exchange(&mailboxes[i], NULL) release];
    for (int i = 0; i < SLOTS; i++) CHECK(objc_loadWeakRetained(&weak_slots[i]) == nil);
    CHECK(made > MOST / 5);
    for (int i = 0; i < made; i++) CHECK_EQ(deaths[i], 1);
}
