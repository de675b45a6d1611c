// Cases beyond the yardstick. Each checks its own result, and runs at a usual size or at ten times
// that: `wide NAME SCALE` prints the name and one figure, and `wide` alone lists names and units.
#pragma once

#import "../yardstick/root.h"

#include <stdint.h>
#include <stdlib.h>

#define KEEP(object) __asm__ volatile("" : : "r"((__bridge void *)(object)) : "memory")
#define CHECK(condition) ((condition) ? (void)0 : case_fail(__func__, #condition))

// The body gets `size`, and returns its figure.
#define CASE(name, unit, usual_size)                                                               \
    static double name(long size);                                                                 \
    __attribute__((constructor)) static void register_##name(void) {                               \
        case_register(#name, unit, usual_size, name);                                              \
    }                                                                                              \
    static double name(long size)

// Nanoseconds for a statement that runs with each `i` below `size` in turn, `times` times in all.
#define TIME_EACH(times, ...)                                                                      \
    ({                                                                                             \
        double start = now_ns();                                                                   \
        long done = 0;                                                                             \
        for (; done < (times); done += size)                                                       \
            for (long i = 0; i < size; i++) __VA_ARGS__;                                           \
        (now_ns() - start) / done;                                                                 \
    })

#ifdef __cplusplus
extern "C" {
#endif

void case_register(const char *name, const char *unit, long usual_size, double (*run)(long));
__attribute__((noreturn)) void case_fail(const char *name, const char *condition);

double now_ns(void);
double resident_megabytes(void);

#ifdef __cplusplus
}
#endif

// The same sequence for every runtime.
static inline uint32_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return *state >> 33;
}

// An array of strong references, all nil. Clear them before freeing it.
#define NEW_OBJECTS(count) ((__strong id *)calloc(count, sizeof(id)))

static inline void free_objects(__strong id *objects, long count) {
    for (long i = 0; i < count; i++) objects[i] = nil;
    free(objects);
}

@interface Item : Root {
  @public
    long value;
}
- (long)value;
@end
