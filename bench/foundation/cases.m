// Times Foundation's everyday operations. It builds unchanged on objcore and on GNUstep Base.
//
//     cases SIZE [CASE...]     prints each case's name, nanoseconds per element, and a checksum
#import <Foundation/Foundation.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Each case prepares its input, and returns the work to be timed.
typedef long (^Work)(void);

static long size;

// A number below `size` that jumps about as the index rises.
static long scattered(long index) {
    uint64_t bits = (uint64_t)(index + 1) * 0x9e3779b97f4a7c15;
    return (long)((__uint128_t)((bits ^ bits >> 32) * 0xd6e8feb86659fd93) * (uint64_t)size >> 64);
}

static NSArray *array_of(id (^make)(long index)) {
    NSMutableArray *array = [NSMutableArray array];
    for (long i = 0; i < size; i++) {
        @autoreleasepool {
            [array addObject:make(i)];
        }
    }
    return array;
}

static NSArray *numbers(bool shuffled) {
    return array_of(^(long i) {
        return @(shuffled ? scattered(i) : i);
    });
}

static NSArray *words(bool shuffled) {
    return array_of(^(long i) {
        char word[32];
        snprintf(word, sizeof word, "customer-%ld", shuffled ? scattered(i) : i);
        return [NSString stringWithUTF8String:word];
    });
}

static NSArray *objects(void) {
    return array_of(^(long i) {
        return [NSObject new];
    });
}

static NSDictionary *dictionary_of(NSArray *keys) {
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    for (id key in keys) dictionary[key] = key;
    return dictionary;
}

// Runs a statement for each index `i`, with a pool for every thousand.
#define FOR_EACH_INDEX(...)                                                                        \
    for (long start = 0, count = size; start < count; start += 1000) {                             \
        @autoreleasepool {                                                                         \
            for (long i = start; i < count && i < start + 1000; i++) {                             \
                __VA_ARGS__;                                                                       \
            }                                                                                      \
        }                                                                                          \
    }

// Work that adds up an expression over every index.
#define SUM(...)                                                                                   \
    ^{                                                                                             \
        long sum = 0;                                                                              \
        FOR_EACH_INDEX(sum += (long)(__VA_ARGS__))                                                 \
        return sum;                                                                                \
    }

static Work box_integer(void) { return SUM(@(i).longValue); }

static Work box_double(void) { return SUM(@((double)i * 0.37).doubleValue); }

static Work appending(NSArray *source) {
    return ^{
        NSMutableArray *array = [NSMutableArray array];
        for (id object in source) [array addObject:object];
        return (long)array.count;
    };
}

static Work append_numbers(void) { return appending(numbers(false)); }
static Work append_objects(void) { return appending(objects()); }

static Work inserting(NSArray *keys) {
    return ^{
        return (long)dictionary_of(keys).count;
    };
}

static Work insert_numbers(void) { return inserting(numbers(true)); }
static Work insert_strings(void) { return inserting(words(true)); }

static Work looking_up(NSDictionary *dictionary, NSArray *keys) {
    return ^{
        long found = 0;
        for (id key in keys) found += dictionary[key] != nil;
        return found;
    };
}

static Work lookup_numbers(void) {
    return looking_up(dictionary_of(numbers(false)), numbers(true));
}
static Work lookup_strings(void) { return looking_up(dictionary_of(words(false)), words(true)); }

static Work lookup_index(void) {
    NSArray *array = objects();
    return SUM(array[(NSUInteger)i] != nil);
}

static Work enumerate_for_in(void) {
    NSArray *array = numbers(false);
    return ^{
        long sum = 0;
        for (NSNumber *number in array) sum += number.longValue;
        return sum;
    };
}

static Work enumerate_block(void) {
    NSArray *array = objects();
    return ^{
        __block long sum = 0;
        [array enumerateObjectsUsingBlock:^(id object, NSUInteger index, BOOL *stop) {
            sum += (long)index;
        }];
        return sum;
    };
}

static Work enumerate_dictionary(void) {
    NSDictionary *dictionary = dictionary_of(numbers(true));
    return ^{
        __block long sum = 0;
        [dictionary enumerateKeysAndObjectsUsingBlock:^(id key, NSNumber *value, BOOL *stop) {
            sum += value.longValue;
        }];
        return sum;
    };
}

static Work sorting(NSArray *array) {
    return ^{
        return (long)[[array sortedArrayUsingSelector:@selector(compare:)].lastObject intValue];
    };
}

static Work sort_numbers(void) { return sorting(numbers(true)); }
static Work sort_strings(void) { return sorting(words(true)); }

static Work sort_comparator(void) {
    NSArray *array = numbers(true);
    return ^{
        NSArray *sorted = [array sortedArrayUsingComparator:^(NSNumber *first, NSNumber *second) {
            return [second compare:first];
        }];
        return [sorted[0] longValue];
    };
}

static Work build_string(void) {
    return ^{
        NSMutableString *text = [NSMutableString string];
        FOR_EACH_INDEX([text appendString:i % 2 ? @"a longer piece, " : @"word "])
        return (long)text.length;
    };
}

static Work build_chinese(void) {
    return ^{
        NSMutableString *text = [NSMutableString string];
        FOR_EACH_INDEX([text appendString:i % 2 ? @"你好，世界" : @"😀 "])
        return (long)text.length;
    };
}

static Work join_strings(void) {
    NSArray *array = words(false);
    return ^{
        return (long)[array componentsJoinedByString:@", "].length;
    };
}

static Work format_string(void) {
    return SUM(
        [[NSString stringWithFormat:@"%ld: %@ costs %.2f", i, @"tea", (double)i / 8] length]);
}

static Work format_append(void) {
    return ^{
        NSMutableString *text = [NSMutableString string];
        FOR_EACH_INDEX([text appendFormat:@"%ld,", i])
        return (long)text.length;
    };
}

// The floors are what a case costs when the library does no work. -isProxy returns a constant.
static Work floor_for_in(void) {
    NSArray *array = numbers(false);
    return ^{
        long sum = 0;
        for (NSNumber *number in array) sum += [number isProxy];
        return sum;
    };
}

// A message whose result ARC retains and releases.
static Work floor_object_result(void) {
    NSObject *object = [NSObject new];
    return SUM([object self] != nil);
}

static int never_matches(const void *key, const void *element) { return 1; }

// A bare loop in a library that calls back into the program.
static Work floor_callback(void) {
    return ^{
        size_t count = (size_t)size;
        return (long)(lfind("", "", &count, 0, never_matches) == NULL);
    };
}

#define CASE(name) {#name, name}
static const struct {
    const char *name;
    Work (*prepare)(void);
} cases[] = {
    CASE(box_integer),         CASE(box_double),      CASE(append_numbers),
    CASE(append_objects),      CASE(insert_numbers),  CASE(insert_strings),
    CASE(lookup_numbers),      CASE(lookup_strings),  CASE(lookup_index),
    CASE(enumerate_for_in),    CASE(enumerate_block), CASE(enumerate_dictionary),
    CASE(sort_numbers),        CASE(sort_strings),    CASE(sort_comparator),
    CASE(build_string),        CASE(build_chinese),   CASE(join_strings),
    CASE(format_string),       CASE(format_append),   CASE(floor_for_in),
    CASE(floor_object_result), CASE(floor_callback),
};

// The thread's own processor time, so that other work on the machine counts for less.
static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// The best of up to 15 samples, each of at least 100,000 elements, within about a second.
static void measure(const char *name, Work work) {
    long repeats = size < 100000 ? 100000 / size : 1, checksum = 0;
    double best = 1e9, began = now();
    for (int sample = 0; sample < 15 && now() - began < 1; sample++) {
        double start = now();
        for (long i = 0; i < repeats; i++) {
            @autoreleasepool {
                checksum = work();
            }
        }
        best = MIN(best, now() - start);
    }
    printf("%s %.2f %ld\n", name, best * 1e9 / (double)(repeats * size), checksum);
    fflush(stdout);
}

int main(int argc, char **argv) {
    size = argc > 1 ? atol(argv[1]) : 0;
    if (size <= 0) return fputs("usage: cases SIZE [CASE...]\n", stderr), 2;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        bool wanted = argc == 2;
        for (int word = 2; word < argc; word++) wanted |= strstr(cases[i].name, argv[word]) != NULL;
        if (!wanted) continue;
        @autoreleasepool {
            measure(cases[i].name, cases[i].prepare());
        }
    }
}
