// Memory and error helpers.
#import "support/support.h"

#include <malloc.h>
#include <stdckdint.h>
#include <sys/mman.h>

bool descends_from(id object, Class ancestor) {
    Class cls = object_getClass(object);
    while (cls && cls != ancestor) cls = class_getSuperclass(cls);
    return cls != Nil;
}

id initialize_with_capacity(id self, Class abstract, NSUInteger capacity) {
    SEL selector = @selector(initWithCapacity:);
    bool defined = class_getMethodImplementation(object_getClass(self), selector) !=
                   class_getMethodImplementation(abstract, selector);
    return defined ? [(NSMutableArray *)self initWithCapacity:capacity] : [self init];
}

static RAISES void raise_exhausted(size_t count, size_t size) {
    raise_exception(NSMallocException, @"*** out of memory for %zu items of %zu bytes", count,
                    size);
}

// Page faults would dominate the filling of a large buffer. The advice covers whole pages outwards,
// because a mapping that it split in two could no longer be moved by realloc without copying.
static void advise_huge_pages(char *block) {
    size_t lead = (uintptr_t)block % (size_t)getpagesize();
    madvise(block - lead, lead + malloc_usable_size(block), MADV_HUGEPAGE);
}

void *memory_resize(void *block, size_t count, size_t size) {
    size_t bytes;
    if (ckd_mul(&bytes, count, size) || bytes > PTRDIFF_MAX) raise_exhausted(count, size);
    void *resized = realloc(block, bytes ? bytes : 1);
    if (!resized) raise_exhausted(count, size);
    if (bytes >= huge_page_threshold) advise_huge_pages(resized);
    return resized;
}

id object_create_with_items(Class cls, size_t count, size_t size) {
    size_t bytes;
    if (ckd_mul(&bytes, count, size) || bytes > PTRDIFF_MAX) raise_exhausted(count, size);
    return objcore_allocWithExtraBytes(cls, bytes);
}

static NSString *formatted(NSString *format, va_list arguments) {
    return [[[NSString alloc] initWithFormat:format arguments:arguments] autorelease];
}

void raise_exception(NSExceptionName name, NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    NSString *reason = formatted(format, arguments);
    va_end(arguments);
    @throw [NSException exceptionWithName:name reason:reason userInfo:nil];
}

void raise_in(Call call, NSExceptionName name, NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    NSString *reason = formatted(format, arguments);
    va_end(arguments);
    reason = [NSString stringWithFormat:@"*** %c[%s %s]: %@", method_sign(call.receiver),
                                        object_getClassName(call.receiver),
                                        sel_getName(call.selector), reason];
    @throw [NSException exceptionWithName:name reason:reason userInfo:nil];
}

void raise_abstract(Call call) {
    raise_in(call, NSInvalidArgumentException,
             @"method only defined for abstract class; a subclass must define it, and an object "
             @"must be initialized before use");
}

void raise_nil(Call call, const char *what) {
    raise_in(call, NSInvalidArgumentException, @"%s cannot be nil", what);
}

void raise_range(Call call, NSRange range, NSUInteger length) {
    raise_in(call, NSRangeException, @"range {%lu, %lu} out of bounds; length %lu", range.location,
             range.length, length);
}
