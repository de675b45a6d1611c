// B38 to B40: autorelease pools.
// runtime: apple gnustep
// run:
// run(apple): stale
// status(apple): abort
// stderr(apple): pool
// run(apple): stale-outermost
// status(apple): abort
// stderr(apple): pool
// run(apple): foreign
// status(apple): abort
// stderr(apple): pool
#include "test.h"

static long deallocs;

@interface Item : NSObject {
  @public
    int number, offspring;
}
@end

static void autorelease_item(int number, int offspring) {
    Item *item = [[Item new] autorelease];
    item->number = number;
    item->offspring = offspring;
}

@implementation Item
- (void)dealloc {
    deallocs++;
    if (number) note("%d", number);
    if (offspring) objc_autoreleasePoolPush();
    for (int i = 0; i < offspring; i++) autorelease_item(0, 0);
    [super dealloc];
}
@end

// B38, B39
static void order_and_nesting(void) {
    void *outer = objc_autoreleasePoolPush();
    autorelease_item(1, 0);
    @autoreleasepool {
        autorelease_item(2, 0);
        autorelease_item(3, 5000);
    }
    CHECK_NOTES("3 2");
    CHECK_EQ(deallocs, 5002);
    for (int i = 0; i < 3000; i++) objc_autoreleasePoolPush();
    autorelease_item(4, 0);
    objc_autoreleasePoolPop(outer);
    CHECK_NOTES("4 1");
}

static pthread_key_t key;

static void autorelease_at_exit(void *unused) { autorelease_item(3, 0); }

static void *leave_pools(void *unused) {
    autorelease_item(1, 10);
    objc_autoreleasePoolPush();
    autorelease_item(2, 0);
    return NULL;
}

static void *leave_destructor(void *unused) {
    pthread_setspecific(key, &key);
    @autoreleasepool {
        autorelease_item(0, 0);
    }
    return NULL;
}

// B40
static void thread_exit(void) {
    deallocs = 0;
    join_thread(start_thread(leave_pools, NULL));
    CHECK_NOTES("2 1");
    CHECK_EQ(deallocs, 12);
    pthread_key_create(&key, autorelease_at_exit);
    join_thread(start_thread(leave_destructor, NULL));
    CHECK_NOTES("3");
}

static void *pop_foreign(void *token) {
    objc_autoreleasePoolPush();
    objc_autoreleasePoolPop(token);
    return NULL;
}

int main(int argc, char **argv) {
    order_and_nesting();
    thread_exit();
    void *outer = objc_autoreleasePoolPush();
    autorelease_item(0, 0);
    void *inner = objc_autoreleasePoolPush();
    if (chosen(argv, "foreign")) join_thread(start_thread(pop_foreign, inner));
    objc_autoreleasePoolPop(outer);
    if (chosen(argv, "stale")) objc_autoreleasePoolPop(inner);
    if (chosen(argv, "stale-outermost")) objc_autoreleasePoolPop(outer);
}
