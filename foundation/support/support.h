// What every file of the library uses: class checks without a call, counting, memory and errors.
//
// The library is compiled without ARC. A function named *_create returns a reference that the
// caller owns. Concrete classes carry Apple's names, since programs swizzle them by name.
#pragma once

#import <Foundation/Foundation.h>
#import <objc/message.h>
#import <objc/objc-gdb.h>
#import <objc/objc-internal.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define RAISES __attribute__((noreturn, cold))

// A class as a link-time constant. Naming a class in a message would cost a send.
#define DECLARE_CLASS(name) extern struct objc_class OBJC_CLASS_$_##name
#define CLASS(name) ((Class) & OBJC_CLASS_$_##name)

// objc_msgSend as a function of the given result and further argument types.
#define SEND(result, ...)                                                                          \
    ((result(*)(id, SEL __VA_OPT__(, ) __VA_ARGS__))(void (*)(void))objc_msgSend)

// The methods of a class whose instances are static or never freed.
// clang-format off
#define IMMORTAL_METHODS \
    - (instancetype)retain { return self; } \
    - (oneway void)release {} \
    - (instancetype)autorelease { return self; } \
    - (NSUInteger)retainCount { return NSUIntegerMax; }
// clang-format on

// An instance of a class that has no instance variables, for static storage.
typedef struct {
    alignas(16) Class isa;
} StaticObject;

static inline bool is_tagged(id object) { return _objc_isTaggedPointer(object); }

static inline bool has_tag(id object, objc_tag_index_t tag) {
    return (_objc_decodeTaggedPointer(object) & _OBJC_TAG_EXT_MASK) ==
           ((uintptr_t)tag << _OBJC_TAG_INDEX_SHIFT | _OBJC_TAG_MASK);
}

// The exact class of an object in memory; Nil for nil and for tagged pointers.
static inline Class stored_class(id object) {
    if (_objc_isTaggedPointerOrNil(object)) return Nil;
    return (Class)(__atomic_load_n((uintptr_t *)object, __ATOMIC_RELAXED) &
                   objc_debug_isa_class_mask);
}

// Whether the object really has the class's methods. Unlike -isKindOfClass:, no proxy can lie.
bool descends_from(id object, Class ancestor);

static inline id retained(id object) { return is_tagged(object) ? object : objc_retain(object); }

static inline void release(id object) {
    if (!is_tagged(object)) objc_release(object);
}

// Autoreleases a result. In a tail call, a caller under ARC takes it over and skips the pool.
static inline id returned(id object) {
    return is_tagged(object) ? object : objc_autoreleaseReturnValue(object);
}

static inline bool objects_equal(id first, id second) {
    return first == second || [first isEqual:second];
}

#define ORDER(first, second) ((NSComparisonResult)(((first) > (second)) - ((first) < (second))))

// Initializes an instance of a subclass of `abstract`, by -initWithCapacity: if the subclass
// defines that and otherwise by -init.
id initialize_with_capacity(id self, Class abstract, NSUInteger capacity);

// The body of +arrayWithCapacity: and its kin.
static inline id create_with_capacity(Class cls, Class abstract, NSUInteger capacity) {
    return cls == abstract ? [(NSMutableArray *)[cls alloc] initWithCapacity:capacity]
                           : initialize_with_capacity([cls alloc], abstract, capacity);
}

// MARK: Memory

// Blocks of this size and more ask for huge pages.
enum { huge_page_threshold = 4 << 20 };

// reallocarray, but raises NSMallocException, leaving the block as it was.
void *memory_resize(void *block, size_t count, size_t size);

// The capacity to grow to, so that repeated growth takes linear time.
static inline size_t memory_grown(size_t capacity, size_t needed) {
    return MAX(needed, capacity * 2);
}

// A caller's guess at a capacity, cut to what is harmless to reserve.
static inline size_t memory_hint(size_t capacity) { return MIN(capacity, (size_t)1 << 24); }

// A zeroed instance followed by room for `count` items.
id object_create_with_items(Class cls, size_t count, size_t size);

static inline id object_create(Class cls) { return objcore_allocWithExtraBytes(cls, 0); }

// Variables that are cleaned up when their scope ends, by return or by exception.
static inline void free_variable(void *variable) {
    if (*(void **)variable) free(*(void **)variable);
}
static inline void release_variable(void *variable) {
    if (*(id *)variable) release(*(id *)variable);
}
#define SCOPED_MEMORY __attribute__((unused, cleanup(free_variable)))
#define SCOPED_OBJECT __attribute__((unused, cleanup(release_variable)))

// Takes the reference out of a variable, such as a SCOPED_OBJECT.
static inline id handed_over(id *variable) {
    id object = *variable;
    *variable = nil;
    return object;
}

// MARK: Errors

// The method that an error message should blame.
typedef struct {
    id receiver;
    SEL selector;
} Call;
#define THIS_CALL ((Call){self, _cmd})

// Raises with the reason "*** -[Class selector]: ...".
RAISES void raise_in(Call call, NSExceptionName name, NSString *format, ...)
    NS_FORMAT_FUNCTION(3, 4);
RAISES void raise_exception(NSExceptionName name, NSString *format, ...) NS_FORMAT_FUNCTION(2, 3);
RAISES void raise_abstract(Call call);
RAISES void raise_nil(Call call, const char *what);
RAISES void raise_range(Call call, NSRange range, NSUInteger length);

static inline void require_argument(Call call, const void *argument, const char *what) {
    if (UNLIKELY(!argument)) raise_nil(call, what);
}

static inline void require_range(Call call, NSRange range, NSUInteger length) {
    if (UNLIKELY(range.location > length || range.length > length - range.location))
        raise_range(call, range, length);
}

// '+' for a class and '-' for an instance.
static inline char method_sign(id receiver) { return object_isClass(receiver) ? '+' : '-'; }

// MARK: Start-up, called by start.m

void exceptions_start(void);
void forwarding_start(void);
