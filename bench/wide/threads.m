// What hurts biased counts: objects that several threads retain. `size` is the number of operations
// unless a case says otherwise, and the time is the wall clock's for one.
#import "case.h"

#include <pthread.h>
#include <stdatomic.h>

enum { BATCH = 100, QUEUE_SLOTS = 64, WORKERS = 4, HOPS = 4, GRAPH_NODES = 20000 };

static void run_threads(int count, void *(*body)(void *), void *argument) {
    pthread_t threads[count];
    for (int i = 0; i < count; i++) CHECK(pthread_create(&threads[i], NULL, body, argument) == 0);
    for (int i = 0; i < count; i++) pthread_join(threads[i], NULL);
}

// Holds a reference of its own while it reads, as a callee under ARC does.
__attribute__((noinline)) static long use(void *object) {
    __attribute__((objc_precise_lifetime)) Item *item = (__bridge Item *)object;
    return [item value];
}

struct batch {
    int hops;
    void *items[BATCH];
};

static struct batch *make_batch(void) {
    struct batch *batch = calloc(1, sizeof *batch);
    for (int i = 0; i < BATCH; i++) {
        Item *item = [[Item alloc] init];
        item->value = 1;
        batch->items[i] = (__bridge_retained void *)item;
    }
    return batch;
}

static void use_batch(struct batch *batch) {
    for (int i = 0; i < BATCH; i++) CHECK(use(batch->items[i]) == 1);
}

static void drop_batch(struct batch *batch) {
    for (int i = 0; i < BATCH; i++) (void)(__bridge_transfer id)batch->items[i];
    free(batch);
}

// It holds at most QUEUE_SLOTS, and a thread that finds it full or empty tries again.
static struct {
    pthread_mutex_t mutex;
    struct batch *slots[QUEUE_SLOTS];
    long head, tail;
} queue = {.mutex = PTHREAD_MUTEX_INITIALIZER};

// Adds `batch` if there is one, and takes the oldest if more than `kept` are then waiting.
static struct batch *exchange(struct batch *batch, long kept) {
    pthread_mutex_lock(&queue.mutex);
    if (batch) queue.slots[queue.tail++ % QUEUE_SLOTS] = batch;
    batch = queue.tail - queue.head > kept ? queue.slots[queue.head++ % QUEUE_SLOTS] : NULL;
    pthread_mutex_unlock(&queue.mutex);
    return batch;
}

static atomic_long in_flight;
static double *pauses; // if set, the time that the consumer takes over each batch

static void *consume(void *count) {
    for (long done = 0; done < (long)count;) {
        struct batch *batch = exchange(NULL, 0);
        if (!batch) {
            sched_yield();
            continue;
        }
        double start = pauses ? now_ns() : 0;
        use_batch(batch);
        drop_batch(batch);
        if (pauses) pauses[done] = now_ns() - start;
        in_flight--;
        done++;
    }
    return NULL;
}

CASE(producer_consumer, "ns", 300000) {
    pthread_t consumer;
    double start = now_ns();
    CHECK(pthread_create(&consumer, NULL, consume, (void *)(size / BATCH)) == 0);
    for (long done = 0; done < size; done += BATCH) {
        struct batch *batch = make_batch();
        use_batch(batch);
        while (in_flight == QUEUE_SLOTS) sched_yield();
        in_flight++;
        exchange(batch, QUEUE_SLOTS);
    }
    pthread_join(consumer, NULL);
    return (now_ns() - start) / size;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The 99th percentile of the consumer's time for a batch of 100 objects, revocations included.
CASE(consumer_p99, "us", 300000) {
    long batches = size / BATCH;
    pauses = calloc(batches, sizeof *pauses);
    producer_consumer(size);
    qsort(pauses, batches, sizeof *pauses, ascending);
    return pauses[batches * 99 / 100] / 1000;
}

// Each batch goes through the queue to several workers before the last one drops it.
static void *work(void *count) {
    struct batch *batch = NULL;
    for (long done = 0; done < (long)count; done += BATCH) {
        if (!batch) batch = make_batch();
        use_batch(batch);
        if (++batch->hops == HOPS) {
            drop_batch(batch);
            batch = NULL;
        }
        batch = exchange(batch, 2L * WORKERS);
    }
    if (batch) drop_batch(batch);
    return NULL;
}

CASE(worker_pool, "ns", 1000000) {
    double start = now_ns();
    run_threads(WORKERS, work, (void *)(size / WORKERS));
    return (now_ns() - start) / size;
}

CASE(threads_64, "ns", 1280000) {
    double start = now_ns();
    run_threads(64, work, (void *)(size / 64));
    return (now_ns() - start) / size;
}

static void *task(void *input) {
    use_batch(input);
    return make_batch();
}

// `size` tasks, each given objects and returning new ones.
CASE(thread_per_task, "us", 300) {
    double start = now_ns();
    for (long i = 0; i < size; i++) {
        pthread_t thread;
        struct batch *input = make_batch();
        void *output;
        CHECK(pthread_create(&thread, NULL, task, input) == 0);
        pthread_join(thread, &output);
        use_batch(output);
        drop_batch(output);
        drop_batch(input);
    }
    return (now_ns() - start) / size / 1000;
}

@interface Vertex : Item
@property(nonatomic, strong) Vertex *left, *right;
@end
@implementation Vertex
@end

static __strong id *vertices;

static void *walk(void *steps) {
    uint64_t random = (uintptr_t)&random;
    Vertex *vertex = vertices[0];
    for (long i = 0; i < (long)steps; i++)
        vertex = next_random(&random) & 1 ? vertex.left : vertex.right;
    CHECK(vertex != nil);
    return NULL;
}

CASE(shared_graph, "ns", 1000000) {
    uint64_t random = 1;
    vertices = NEW_OBJECTS(GRAPH_NODES);
    for (long i = 0; i < GRAPH_NODES; i++) vertices[i] = [[Vertex alloc] init];
    for (long i = 0; i < GRAPH_NODES; i++) {
        [vertices[i] setLeft:vertices[next_random(&random) % GRAPH_NODES]];
        [vertices[i] setRight:vertices[next_random(&random) % GRAPH_NODES]];
    }
    double start = now_ns();
    run_threads(WORKERS, walk, (void *)(size / WORKERS));
    return (now_ns() - start) / size;
}

@interface Hub : Item
@property(strong) Item *current;
@property(weak) Item *observer;
@end
@implementation Hub
@end

static Hub *hub;

// In the rest, all workers use one object at once.
static double contend(void *(*body)(void *), long size) {
    hub = [[Hub alloc] init];
    hub.observer = hub.current = [[Item alloc] init];
    double start = now_ns();
    run_threads(WORKERS, body, (void *)(size / WORKERS));
    return (now_ns() - start) / size;
}

static void *count_under_lock(void *count) {
    for (long i = 0; i < (long)count; i++) @synchronized(hub) {
            hub->value++;
        }
    return NULL;
}

CASE(contended_lock, "ns", 200000) {
    double figure = contend(count_under_lock, size);
    CHECK(hub->value == size);
    return figure;
}

static void *read_and_replace(void *count) {
    for (long i = 0; i < (long)count; i++) @autoreleasepool {
            if (i % 10 == 0) hub.current = [[Item alloc] init];
            CHECK([hub.current value] == 0);
        }
    return NULL;
}

CASE(contended_property, "ns", 200000) { return contend(read_and_replace, size); }

static void *load_weakly(void *count) {
    for (long i = 0; i < (long)count; i++) @autoreleasepool {
            CHECK(hub.observer != nil);
        }
    return NULL;
}

CASE(contended_weak, "ns", 200000) { return contend(load_weakly, size); }
