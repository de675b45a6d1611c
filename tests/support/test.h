// What most tests need: checks, a record of events, threads, and NSObject under either ABI.
#ifndef TEST_H
#define TEST_H

#include <objc/message.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef TEST_GNUSTEP
#include "root.h"
#include <objc/objc-arc.h>
#else
#include <objc/NSObject.h>
#include <objc/objc-internal.h>
#endif

#define TEST_FAIL(format, ...)                                                                     \
    (fflush(stdout), fprintf(stderr, "%s:%d: " format "\n", __FILE__, __LINE__, __VA_ARGS__),      \
     _exit(1))

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : TEST_FAIL("not true: %s", #__VA_ARGS__))

/// Compares integers or pointers.
#define CHECK_EQ(actual, expected)                                                                 \
    test_equal((long)(actual), (long)(expected), #actual, __FILE__, __LINE__)

#define CHECK_STR(actual, expected) test_equal_text(actual, expected, #actual, __FILE__, __LINE__)

/// Compares the words given to `note` since the last such check, which are joined by spaces.
#define CHECK_NOTES(expected) (CHECK_STR(test_notes, expected), (void)(test_notes[0] = 0))

/// A send that the compiler can neither turn into a shortcut nor count references for.
#define SEND(type, receiver, name)                                                                 \
    ((type(*)(id, SEL))objc_msgSend)((id)(receiver), sel_registerName(name))

#if __has_feature(objc_arc)
#define RELEASE(variable) ((variable) = nil)
#define SUPER_DEALLOC ((void)0)
#else
#define RELEASE(variable) ([(variable) release], (variable) = nil)
#define SUPER_DEALLOC [super dealloc]
#endif

static inline void test_equal(long actual, long expected, const char *text, const char *file,
                              int line) {
    if (actual == expected) return;
    fflush(stdout);
    fprintf(stderr, "%s:%d: %s is %ld (%#lx), not %ld (%#lx)\n", file, line, text, actual, actual,
            expected, expected);
    _exit(1);
}

static inline void test_equal_text(const char *actual, const char *expected, const char *text,
                                   const char *file, int line) {
    if (actual && strcmp(actual, expected) == 0) return;
    fflush(stdout);
    fprintf(stderr, "%s:%d: %s is \"%s\", not \"%s\"\n", file, line, text,
            actual ? actual : "(null)", expected);
    _exit(1);
}

/// Weak, so that a program and its libraries share one record.
__attribute__((weak)) char test_notes[4096]; // NOLINT(misc-definitions-in-headers)

/// Records an event for `CHECK_NOTES`. One thread at a time may call it.
__attribute__((format(printf, 1, 2))) static inline void note(const char *format, ...) {
    size_t length = strlen(test_notes);
    CHECK(length < sizeof test_notes - 256);
    if (length) test_notes[length++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(test_notes + length, sizeof test_notes - length, format, arguments);
    va_end(arguments);
}

static inline pthread_t start_thread(void *(*body)(void *), void *argument) {
    pthread_t thread;
    CHECK_EQ(pthread_create(&thread, NULL, body, argument), 0);
    return thread;
}

static inline void *join_thread(pthread_t thread) {
    void *result;
    CHECK_EQ(pthread_join(thread, &result), 0);
    return result;
}

/// A number below `limit`, from a repeatable sequence whose state is `*seed`.
static inline uint32_t random_below(uint64_t *seed, uint32_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % limit;
}

/// Whether the runner has this feature, as `requires` would see it.
static inline int has_feature(const char *name) {
    char word[64];
    const char *features = getenv("TEST_FEATURES");
    snprintf(word, sizeof word, " %s ", name);
    return features && strstr(features, word);
}

/// Whether the runner's `run` line chose this case.
static inline int chosen(char **argv, const char *name) {
    return argv[1] && strcmp(argv[1], name) == 0;
}

#endif
