// A cache may hold objects unretained, and try to retain one under the lock that its destructor
// takes. That races with the last release by the object's maker, and only one of them may win.
#include "test.h"

#include <sched.h>

enum { ROUNDS = 5000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static id cached;
static bool is_borrowed, is_done;
static long deaths, loans;

struct Registration {
    id owner;
    ~Registration() {
        CHECK(_objc_rootIsDeallocating(owner));
        pthread_mutex_lock(&lock);
        CHECK(cached == owner && !is_borrowed);
        cached = nil;
        deaths++;
        pthread_mutex_unlock(&lock);
    }
};

@interface Entry : NSObject {
  @public
    Registration registration;
}
@end
@implementation Entry
@end

static void *borrow(void *unused) {
    while (!__atomic_load_n(&is_done, __ATOMIC_RELAXED)) {
        pthread_mutex_lock(&lock);
        id entry = cached && _objc_rootTryRetain(cached) ? cached : nil;
        loans += is_borrowed = entry != nil;
        pthread_mutex_unlock(&lock);
        sched_yield();
        pthread_mutex_lock(&lock);
        is_borrowed = false;
        pthread_mutex_unlock(&lock);
        [entry release];
    }
    return NULL;
}

static bool try_publish(Entry *entry) {
    pthread_mutex_lock(&lock);
    bool is_vacant = !cached;
    if (is_vacant) cached = entry;
    pthread_mutex_unlock(&lock);
    return is_vacant;
}

static void await_loan(void) {
    for (bool is_lent = false; !is_lent; sched_yield()) {
        pthread_mutex_lock(&lock);
        is_lent = loans > 0;
        loans = 0;
        pthread_mutex_unlock(&lock);
    }
}

int main(void) {
    pthread_t borrower = start_thread(borrow, NULL);
    for (int round = 0; round < ROUNDS; round++) {
        Entry *entry = [Entry new];
        entry->registration.owner = entry;
        while (!try_publish(entry)) sched_yield();
        if (round % 500 == 499) await_loan();
        [entry release];
    }
    __atomic_store_n(&is_done, true, __ATOMIC_RELAXED);
    join_thread(borrower);
    CHECK_EQ(deaths, ROUNDS);
}
