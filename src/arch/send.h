// What the assembly of both targets and the C code agree on.
#pragma once

// A method cache: see model/cache.h. The home bucket of a selector lies
// `(key * CACHE_MULTIPLIER >> CACHE_SHIFT) & mask` bytes into the buckets. That is 0.38 of a bucket
// for each byte of address: a class's names tend to lie side by side, and so get homes that are
// distinct and in order. The ratio is irrational, so that names of one length do not pile up.
#define CACHE_MULTIPLIER 0x61c88647
#define CACHE_SHIFT 28
#define CACHE_MASK_OFFSET 0
#define CACHE_BUCKETS_OFFSET 16
#define BUCKET_SIZE 16
#define BUCKET_METHOD_OFFSET 8
#define BUCKET_NO_METHOD 1 // a remembered failure; 0 means that the bucket is out of date

// Where `selectors` has -init, and the class's flag that says that no one overrides it.
#define SELECTORS_INIT_OFFSET 120
#define DEFAULT_INIT_FLAG (1 << 27)

#ifndef __ASSEMBLER__
#include "base/compiler.h"

#include <objc/objc.h>

// The assembly's way out when the cache has no method. It may replace the receiver. `caller` points
// at the sender's return address, and the sender's stack lies just above that.
IMP dispatch_miss(id *receiver, SEL selector, Class cls, bool returns_in_memory, void **caller);

// What _objc_msgForward jumps to: for plain messages, and for those that return in memory.
INTERNAL IMP _Atomic forward_handlers[2];

// The class of a tagged pointer is `tagged_classes[pointer & ABI_TAG_INDEX_MASK]`. For the one
// index that is `tagged_extended_index`, it is `tagged_extended_classes[pointer >> 4 & 255]`.
INTERNAL Class *tagged_classes, *tagged_extended_classes;
INTERNAL uintptr_t tagged_extended_index;

// Calls `function(argument)` with the stack pointer at `top`. Unwinding passes through.
void call_on_stack(void *argument, void (*function)(void *), void *top);
#endif
