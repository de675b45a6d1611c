// Random operations on many threads, after which every object must have died exactly once.
//
// STRESS_SEED picks the operations. With STRESS_SECONDS it repeats for that long, and adds a line
// each minute to the file STRESS_LOG. In a run of a minute or more, resident memory must stay flat.
// runtime: apple gnustep
// plugin: PLUGIN_1 -DNUMBER=1
// plugin: PLUGIN_2 -DNUMBER=2
// plugin: PLUGIN_3 -DNUMBER=3
// timeout: 200
// expect: every object died once
#ifndef MAIN
#include "inputs/plugin.m"
#else
#include "inputs/node.h"
#include "process.h"

#include <Block.h>
#include <dlfcn.h>
#include <errno.h>
#include <objc/objc-sync.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>
#include <time.h>

enum { THREADS = 6, THREADS_IN_ROUND = 36, MOST_STEPS = 8000, STEPS_IN_CHILD = 500 };
enum { HELD = 32, SHARED = 64, BOARDS = 8, PLUGINS = 3, LEDGER = 1 << 18, BURST = 3000 };

static _Atomic uint64_t ledger[LEDGER], serials, steps, forks, signals, loads;
static Item *_Atomic shared[SHARED];
static id weak[SHARED];
static Node *boards[BOARDS];
static Class makeable[5], kin[3];
static pthread_key_t parting_gift;
static int is_child;

void count_load(void) { loads++; }

// clang-format off
@implementation Item
- (uint64_t)serial { return serial; }
- (uint64_t)serialAgain { return serial; }
@end

@interface Sibling : Node @end
@implementation Sibling @end

@interface Counting : Node @end
@implementation Counting
- (id)retain { return [super retain]; }
- (oneway void)release { [super release]; }
@end

@interface Wide : Node { char padding[1000]; } @end
@implementation Wide @end

@interface Huge : Node { char padding[9000]; } @end
@implementation Huge @end
// clang-format on

@implementation Node
- (void)dealloc {
    CHECK_EQ(atomic_exchange_explicit(&ledger[entry], 0, memory_order_relaxed), serial);
    [_child release];
    [super dealloc];
}
@end

// From malloc: a forked child reuses the stacks of vanished threads, weak variables and all.
struct worker {
    uint64_t seed;
    Item *held[HELD]; // never nil
    uint64_t serials[HELD];
    id weak[HELD], copy;
};

static uint32_t below(struct worker *worker, uint32_t limit) {
    return random_below(&worker->seed, limit);
}

// The books are relaxed, so that they hide no race from TSan.
static Item *make(Class cls) {
    Item *item = [[cls alloc] init];
    CHECK(item->serial == 0 && item->inside == 0);
    item->serial = atomic_fetch_add_explicit(&serials, 1, memory_order_relaxed) + 1;
    if (cls == makeable[0]) return item;
    for (uint64_t entry = item->serial % LEDGER, vacant = 0;; entry = (entry + 1) % LEDGER) {
        ((Node *)item)->entry = entry;
        if (atomic_compare_exchange_strong_explicit(&ledger[entry], &vacant, item->serial,
                                                    memory_order_relaxed, memory_order_relaxed))
            return item;
        vacant = 0;
    }
}

static int is_node(Item *item) { return object_getClass(item) != makeable[0]; }

static Item *alive(Item *item) {
    CHECK_EQ([item serial], item -> serial);
    if (is_node(item))
        CHECK_EQ(atomic_load_explicit(&ledger[((Node *)item)->entry], memory_order_relaxed),
                 item->serial);
    return item;
}

// An object that died early would have lent its memory to one with another serial.
static Item *held_at(struct worker *worker, uint32_t index) {
    CHECK_EQ(worker->held[index]->serial, worker->serials[index]);
    return alive(worker->held[index]);
}

static Item *any(struct worker *worker) { return held_at(worker, below(worker, HELD)); }

// Takes over a reference.
static void hold(struct worker *worker, Item *item) {
    if (!item) return;
    uint32_t index = below(worker, HELD);
    Item *old = held_at(worker, index);
    worker->held[index] = alive(item);
    worker->serials[index] = item->serial;
    objc_release(old);
}

static void allocate(struct worker *worker) { hold(worker, make(makeable[below(worker, 5)])); }

// Fills pages and empties them, so that they return to the pool and are biased afresh.
static void burst(struct worker *worker) {
    Item *items[BURST];
    uint32_t count = 1 + below(worker, BURST);
    Class cls = makeable[below(worker, 4)];
    for (uint32_t i = 0; i < count; i++) items[i] = make(cls);
    hold(worker, objc_retain(items[count - 1]));
    for (uint32_t i = 0; i < count; i++) objc_release(alive(items[i]));
}

static void count(struct worker *worker) {
    Item *item = any(worker);
    uint32_t times = below(worker, 16) ? 2 : 600; // the second overflows the inline count
    for (uint32_t i = 0; i < times; i++) objc_retain(item);
    CHECK([item retainCount] > times);
    for (uint32_t i = 0; i < times; i++) objc_release(item);
}

static void share(struct worker *worker) {
    Item *given = below(worker, 2) ? objc_retain(any(worker)) : make(makeable[below(worker, 2)]);
    hold(worker, atomic_exchange(&shared[below(worker, SHARED)], given));
}

static void store_weak(struct worker *worker) {
    Item *item = below(worker, 8) ? any(worker) : nil;
    objc_storeWeak(
        below(worker, 2) ? &weak[below(worker, SHARED)] : &worker->weak[below(worker, HELD)], item);
}

static void load_weak(struct worker *worker) {
    id *variable =
        below(worker, 2) ? &weak[below(worker, SHARED)] : &worker->weak[below(worker, HELD)];
    objc_copyWeak(&worker->copy, variable);
    Item *item = objc_loadWeakRetained(below(worker, 2) ? variable : &worker->copy);
    objc_destroyWeak(&worker->copy);
    if (item && below(worker, 2))
        objc_release(alive(item));
    else
        hold(worker, item);
}

// So there is no cycle, and no chain that grows with time.
static int may_own(Item *host, Item *value) { return host->serial % 4 > value->serial % 4; }

static void associate(struct worker *worker) {
    static const char keys[3];
    Item *host = any(worker), *value = any(worker);
    const void *key = &keys[below(worker, 3)];
    if (!below(worker, 16)) objc_removeAssociatedObjects(host);
    if (below(worker, 2))
        objc_setAssociatedObject(host, key, may_own(host, value) ? value : nil,
                                 OBJC_ASSOCIATION_RETAIN);
    @autoreleasepool {
        hold(worker, objc_retain(objc_getAssociatedObject(host, key)));
    }
}

static void use_property(struct worker *worker) {
    Item *host = any(worker), *value = any(worker);
    Node *board = boards[below(worker, BOARDS)];
    if (is_node(host) && may_own(host, value)) ((Node *)host).child = value;
    if (below(worker, 2)) board.child = host;
    @autoreleasepool {
        hold(worker, objc_retain(board.child));
    }
}

// A forked child may inherit a section that another thread left half done.
static void lock(struct worker *worker) {
    Item *item = below(worker, 2) ? any(worker) : boards[below(worker, BOARDS)];
    @synchronized(item) {
        CHECK(item->inside++ == 0 || is_child);
        @synchronized(item) {
            if (!below(worker, 256)) sched_yield();
        }
        CHECK(--item->inside == 0 || is_child);
    }
}

static void capture(struct worker *worker) {
    Item *item = any(worker);
    uint64_t (^block)(void) = Block_copy(^{
        return [item serial];
    });
    allocate(worker);
    CHECK_EQ(block(), item->serial);
    Block_release(block);
}

static void swizzle(struct worker *worker) {
    Method method = class_getInstanceMethod(makeable[0], @selector(serial));
    Method other = class_getInstanceMethod(makeable[0], @selector(serialAgain));
    if (below(worker, 2))
        method_exchangeImplementations(method, other);
    else
        class_replaceMethod(kin[below(worker, 3)], @selector(serial),
                            method_getImplementation(other), method_getTypeEncoding(other));
}

static void change_class(struct worker *worker) {
    Item *item = any(worker);
    for (int i = 0; i < 3; i++)
        if (object_getClass(item) == kin[i]) object_setClass(item, kin[below(worker, 3)]);
}

static void build_class(struct worker *worker) {
    static atomic_flag is_taken[4];
    char name[] = "Built0";
    uint32_t index = below(worker, 4);
    name[5] = (char)('0' + index);
    if (atomic_flag_test_and_set(&is_taken[index])) return;
    Class cls = objc_allocateClassPair(kin[0], name, 0);
    objc_registerClassPair(cls);
    objc_release(alive(make(cls)));
    objc_disposeClassPair(cls);
    atomic_flag_clear(&is_taken[index]);
}

// glibc's own dlopen is not safe in the child of a threaded process.
static void open_plugin(struct worker *worker) {
    if (is_child) return;
    char path[32], name[32], selector[32];
    unsigned number = 1 + below(worker, PLUGINS);
    snprintf(path, sizeof path, "./PLUGIN_%u.so", number);
    snprintf(name, sizeof name, "Loaded%u", number);
    snprintf(selector, sizeof selector, "loadedSerial%u", number);
    void *plugin = dlopen(path, RTLD_NOW);
    CHECK(plugin);
    objc_release(alive(make(objc_getClass(name))));
    Item *item = any(worker);
    CHECK_EQ(SEND(uint64_t, item, selector), item->serial);
    dlclose(plugin);
}

static void *work(void *seed);
static void take_steps(struct worker *worker, uint32_t count);

// Emulators and sanitizers have locks of their own that do not survive a threaded fork.
static void fork_and_go_on(struct worker *worker) {
    if (is_child || !has_feature("native") || has_feature("sanitized")) return;
    pid_t child = fork();
    CHECK(child >= 0);
    if (!child) {
        is_child = 1;
        pthread_t thread = start_thread(work, (void *)(uintptr_t)below(worker, INT32_MAX));
        take_steps(worker, STEPS_IN_CHILD);
        join_thread(thread);
        _exit(0);
    }
    int status;
    while (waitpid(child, &status, 0) < 0) CHECK_EQ(errno, EINTR);
    CHECK_EQ(status, 0);
    forks++;
}

static void take_steps(struct worker *worker, uint32_t count_of_steps) {
    static const struct {
        void (*step)(struct worker *);
        uint32_t weight; // they add up to 10,000
    } menu[] = {{allocate, 1800},  {count, 1000},    {share, 1500},       {store_weak, 1000},
                {load_weak, 1500}, {associate, 800}, {use_property, 800}, {lock, 800},
                {capture, 300},    {swizzle, 150},   {change_class, 300}, {build_class, 30},
                {open_plugin, 10}, {burst, 9},       {fork_and_go_on, 1}};
    for (uint32_t i = 0; i < count_of_steps; i++) {
        uint32_t choice = below(worker, 10000), index = 0;
        while (choice >= menu[index].weight) choice -= menu[index++].weight;
        menu[index].step(worker);
    }
    atomic_fetch_add_explicit(&steps, count_of_steps, memory_order_relaxed);
}

// Runs after the runtime has already retired the thread's heap and pools.
static void open_parting_gift(void *item) {
    objc_release(alive(item));
    objc_autorelease(make(kin[0]));
}

static void mask_alarm(int how) {
    sigset_t alarm;
    sigemptyset(&alarm);
    sigaddset(&alarm, SIGALRM);
    pthread_sigmask(how, &alarm, NULL);
}

// The thread leaves its last objects to its exit, in a pool that it never pops.
static void *work(void *seed) {
    mask_alarm(SIG_UNBLOCK);
    struct worker *worker = calloc(1, sizeof *worker);
    worker->seed = (uintptr_t)seed;
    for (int i = 0; i < HELD; i++) {
        worker->held[i] = make(kin[0]);
        worker->serials[i] = worker->held[i]->serial;
    }
    take_steps(worker, below(worker, is_child ? STEPS_IN_CHILD : MOST_STEPS));
    pthread_setspecific(parting_gift, objc_retain(any(worker)));
    objc_autoreleasePoolPush();
    for (int i = 0; i < HELD; i++) {
        objc_destroyWeak(&worker->weak[i]);
        objc_autorelease(held_at(worker, i));
    }
    free(worker);
    return NULL;
}

static void run_round(uint64_t *seed) {
    pthread_t threads[THREADS];
    for (int i = 0; i < BOARDS; i++) boards[i] = (Node *)make(kin[0]);
    for (int i = 0; i < THREADS_IN_ROUND + THREADS; i++) {
        if (i >= THREADS) join_thread(threads[i % THREADS]);
        if (i < THREADS_IN_ROUND)
            threads[i % THREADS] = start_thread(work, (void *)(uintptr_t)random_below(seed, ~0U));
    }
    for (int i = 0; i < BOARDS; i++) objc_release(boards[i]);
    for (int i = 0; i < SHARED; i++) objc_release(atomic_exchange(&shared[i], nil));
    for (int i = 0; i < SHARED; i++) CHECK(!objc_loadWeakRetained(&weak[i]));
    for (int i = 0; i < LEDGER; i++) CHECK_EQ(ledger[i], 0);
}

static void on_alarm(int number) { atomic_fetch_add_explicit(&signals, 1, memory_order_relaxed); }

static void set_up(void) {
    const Class all[] = {[Item class], [Node class], [Wide class],    [Counting class],
                         [Huge class], [Node class], [Sibling class], [Counting class]};
    memcpy(makeable, all, sizeof makeable);
    memcpy(kin, all + 5, sizeof kin);
    pthread_key_create(&parting_gift, open_parting_gift);
    method_setImplementation(class_getInstanceMethod([Item class], @selector(serialAgain)),
                             imp_implementationWithBlock(^(Item *item) {
                                 return item->serial;
                             }));
    mask_alarm(SIG_BLOCK);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
    const struct timeval period = {.tv_usec = has_feature("native") ? 250 : 20000};
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}

static long setting(const char *name) { return getenv(name) ? strtol(getenv(name), NULL, 10) : 0; }

static void report(long elapsed, long resident) {
    FILE *log = getenv("STRESS_LOG") ? fopen(getenv("STRESS_LOG"), "ae") : NULL;
    if (!log) return;
    fprintf(log, "%s %ld s: %ld KiB resident, %lu steps, %lu objects, %lu forks, %lu signals\n",
            has_feature("gnustep") ? "gnustep" : "apple", elapsed, resident / 1024, +steps,
            +serials, +forks, +signals);
    fclose(log);
}

int main(void) {
    uint64_t seed = setting("STRESS_SEED");
    const long seconds = setting("STRESS_SECONDS");
    long early_peak = 0, late_peak = 0, next_report = 0, elapsed;
    set_up();
    const time_t start = time(NULL);
    do {
        run_round(&seed);
        elapsed = time(NULL) - start;
        long resident = resident_bytes(), *peak = 4 * elapsed < seconds ? &early_peak : &late_peak;
        if (resident > *peak) *peak = resident;
        if (elapsed < next_report && elapsed < seconds) continue;
        report(elapsed, resident);
        next_report += 60;
    } while (elapsed < seconds);
    CHECK_EQ(loads, PLUGINS);
    CHECK(seconds < 60 || !early_peak || late_peak < early_peak + early_peak / 4);
    puts("every object died once");
}
#endif
