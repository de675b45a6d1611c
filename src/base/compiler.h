// Attributes that shape the fast paths. gcc and clang both accept them.
#pragma once

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)

// Part of a fast path. The debug library keeps each one a function, for breakpoints.
#ifdef OBJCORE_DEBUG
#define FAST static inline __attribute__((unused))
#else
#define FAST static inline __attribute__((always_inline, unused))
#endif

// The way out of a fast path: out of line, so that the fast path needs no stack frame.
#define SLOW __attribute__((noinline))
#define COLD __attribute__((noinline, cold))

// A rare call in the middle of a fast path, which then need not save its registers around it.
#if defined(__clang__) && defined(__x86_64__)
#define SPARES_REGISTERS __attribute__((preserve_most))
#else
#define SPARES_REGISTERS
#endif

// Between two tests of a fast path. It stops the compiler from merging them into longer code.
#define KEEP_APART() __asm__ volatile("")

// An entry point that programs call in their inner loops. It starts a fetch block.
#define HOT __attribute__((hot, aligned(64)))

// Data that another file of the library defines, reached without the GOT.
#define INTERNAL extern __attribute__((visibility("hidden")))

#define CLEANUP(function) __attribute__((cleanup(function)))

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { CACHE_LINE = 64 };

// A program's copy of the entry points is never connected under a sanitizer or with zombies.
#ifdef OBJCORE_NEAR
enum { MAY_BE_WATCHED = 0 };
#else
enum { MAY_BE_WATCHED = 1 };
#endif

// The checking build takes the rare paths all the time, and verifies the order of locks.
#ifdef OBJCORE_CHECKING
enum { CHECKING = 1 };
#else
enum { CHECKING = 0 };
#endif
