// The floor of each timed yardstick row: the calls that the compiler emits for one operation, made
// to functions in the program that do nothing. No runtime can be faster on the same machine.
//
//   floor [NAME]        prints "name nanoseconds" for that row, or for all
#include "empty.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { OPERATIONS = 32767, ROUNDS = 100, TREE_DEPTH = 14 };

static char object[1];

#define METHOD(name, ...)                                                                          \
    __attribute__((noinline)) static void *name(void *self) {                                      \
        __asm__ volatile("");                                                                      \
        __VA_ARGS__;                                                                               \
        return self;                                                                               \
    }
#define CALL empty_call(object)
#define SEND(method) empty_send(object, method)

METHOD(leaf);
METHOD(tail_call, return empty_call(self));
METHOD(other_tail_call, return empty_call(self));
METHOD(with_super, SEND(leaf); __asm__ volatile(""));
METHOD(factory, CALL; return empty_call(self));
METHOD(shape0);
METHOD(shape1);
METHOD(shape2);
METHOD(shape3);
METHOD(shape4);
METHOD(shape5);
METHOD(shape6);
METHOD(shape7);

static void *(*const shapes[])(void *) = {shape0, shape1, shape2, shape3,
                                          shape4, shape5, shape6, shape7};

// In these three, `self` is the depth that is left.
static void *tree_init(void *self) {
    SEND(leaf); // [super init]
    for (int child = 0; self && child < 2; child++) {
        CALL; // alloc
        empty_send((char *)self - 1, tree_init);
        CALL; // release of the ivar's old value
    }
    return self;
}

static void *tree_count(void *self) {
    for (int child = 0; child < 2; child++) {
        SEND(leaf), CALL; // the getter, and the retain of its result
        if (self)
            empty_send((char *)self - 1, tree_count);
        else
            CALL; // a send to nil
        CALL;     // release
    }
    return self;
}

static void *tree_destruct(void *self) {
    for (int child = 0; child < 2; child++) {
        if (self)
            empty_send((char *)self - 1, tree_destruct); // objc_storeStrong, then .cxx_destruct
        else
            CALL;
    }
    return self;
}

#define ROW(name, ...)                                                                             \
    static void name(void) {                                                                       \
        for (long i = 0; i < OPERATIONS; i++) __VA_ARGS__;                                         \
    }
ROW(two_calls, CALL, CALL)
ROW(three_calls, CALL, CALL, CALL)
ROW(five_calls, CALL, CALL, CALL, CALL, CALL)
ROW(six_calls, CALL, CALL, CALL, CALL, CALL, CALL)
ROW(send_and_call, SEND(leaf), CALL)
ROW(factory_return, SEND(factory), CALL, CALL)
ROW(send, SEND(leaf))
ROW(send_super, SEND(with_super))
ROW(send_polymorphic, SEND(shapes[i % 8]))
ROW(three_sends, SEND(shape0), SEND(shape1), SEND(shape2))
ROW(atomic_property, SEND(tail_call), SEND(other_tail_call), CALL, CALL)

static void binary_trees(void) {
    tree_init((void *)TREE_DEPTH);
    tree_count((void *)TREE_DEPTH);
    tree_destruct((void *)TREE_DEPTH);
}

static const struct {
    const char *name;
    void (*run)(void);
} rows[] = {
    {"alloc_init_release", two_calls},    {"new_release", send_and_call},
    {"alloc_many_live", three_calls},     {"binary_trees", binary_trees},
    {"retain_release", three_calls},      {"autorelease_pool", two_calls},
    {"factory_return", factory_return},   {"send", send},
    {"send_super", send_super},           {"send_polymorphic", send_polymorphic},
    {"kind_and_responds", three_sends},   {"weak_load", two_calls},
    {"weak_lifecycle", five_calls},       {"associated_lifecycle", six_calls},
    {"synchronized", two_calls},          {"atomic_property", atomic_property},
    {"threads_alloc", two_calls},         {"threads_weak", five_calls},
    {"threads_shared_object", two_calls}, {"threads_handoff", send_and_call},
};

static double now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e9 + now.tv_nsec;
}

int main(int argc, char **argv) {
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        if (argc > 1 && strcmp(argv[1], rows[row].name) != 0) continue;
        double best = 1e300;
        for (int round = 0; round < ROUNDS; round++) {
            double start = now_ns();
            rows[row].run();
            double elapsed = now_ns() - start;
            if (elapsed < best) best = elapsed;
        }
        printf("%s %.2f\n", rows[row].name, best / OPERATIONS);
    }
}
