// Boxes for values of any type, with the ranges and geometry that are commonly boxed.
#import "text/format.h"
#import "values/data.h"

#import <objc/encoding.h>

@interface NSConcreteValue : NSValue {
  @package
    size_t _size;
    NSUInteger _hash; // 0 until computed; threads may race to store the same value
    bool _is_dense;   // whether it is known to have no padding
    char _bytes[];    // the value, then its encoding
}
@end

DECLARE_CLASS(NSValue);
DECLARE_CLASS(NSConcreteValue);

// The encoding of a bit-field does not say where it lies.
static bool has_bit_field(const char *type) {
    struct objc_struct_layout layout;
    for (objc_layout_structure(type, &layout); objc_layout_structure_next_member(&layout);) {
        objc_layout_structure_get_info(&layout, NULL, NULL, &type);
        if (*type == 'b') return true;
    }
    return false;
}

// A struct's padding holds whatever was on the stack, and must not make equal values differ.
static void copy_without_padding(char *to, const char *from, const char *type, size_t size) {
    type = objc_skip_type_qualifiers(type);
    if (*type == '[') {
        char *element;
        size_t count = strtoul(type + 1, &element, 10), step = count ? size / count : 0;
        for (size_t at = 0; at < size; at += step)
            copy_without_padding(to + at, from + at, element, step);
    } else if (*type == '{' && size < 1 << 28 && !has_bit_field(type)) {
        struct objc_struct_layout layout;
        for (objc_layout_structure(type, &layout); objc_layout_structure_next_member(&layout);) {
            unsigned at;
            objc_layout_structure_get_info(&layout, &at, NULL, &type);
            copy_without_padding(to + at, from + at, type, objc_sizeof_type(type));
        }
    } else {
        bool is_x87 = *type == 'D' && LDBL_MANT_DIG == 64;
        memcpy(to, from, is_x87 ? 10 : size);
    }
}

// The size of one of the commonest types, which need no parsing and have no padding; or 0.
static size_t well_known_size(const char *type) {
    static const struct {
        const char *type;
        size_t size;
    } known[] = {{@encode(NSRange), sizeof(NSRange)},
                 {@encode(void *), sizeof(void *)},
                 {@encode(NSPoint), sizeof(NSPoint)},
                 {@encode(NSRect), sizeof(NSRect)},
                 {@encode(NSSize), sizeof(NSSize)}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (type == known[i].type || strcmp(type, known[i].type) == 0) return known[i].size;
    return 0;
}

static NSValue *value_create(Call call, const void *bytes, const char *type) {
    require_argument(call, bytes, "value");
    require_argument(call, type, "type");
    NSUInteger size = well_known_size(type);
    bool is_dense = size > 0;
    size_t type_length =
        is_dense ? strlen(type) : (size_t)(NSGetSizeAndAlignment(type, &size, NULL) - type);
    NSConcreteValue *value =
        object_create_with_items(CLASS(NSConcreteValue), size + type_length + 1, 1);
    value->_size = size;
    value->_is_dense = is_dense;
    memcpy(value->_bytes + size, type, type_length);
    memcpy(value->_bytes, bytes, size);
    return value;
}

static NSConcreteValue *concrete_value(NSValue *value) {
    if (stored_class(value) == CLASS(NSConcreteValue)) return (NSConcreteValue *)value;
    NSUInteger size;
    NSGetSizeAndAlignment(value.objCType, &size, NULL);
    SCOPED_MEMORY void *bytes = memory_resize(NULL, size, 1);
    [value getValue:bytes];
    Call call = { value, @selector(getValue:) };
    return (NSConcreteValue *)[value_create(call, bytes, value.objCType) autorelease];
}

// The value's bytes with zeros for padding, in memory that the caller frees.
static char *copy_significant_bytes(NSConcreteValue *value) {
    char *bytes = memset(memory_resize(NULL, value->_size, 1), 0, value->_size);
    copy_without_padding(bytes, value->_bytes, value.objCType, value->_size);
    return bytes;
}

static NSUInteger value_hash(NSConcreteValue *value) {
    NSUInteger hash = __atomic_load_n(&value->_hash, __ATOMIC_RELAXED);
    if (hash) return hash;
    SCOPED_MEMORY char *significant = value->_is_dense ? NULL : copy_significant_bytes(value);
    hash = hash_bytes(significant ?: value->_bytes, value->_size);
    __atomic_store_n(&value->_hash, hash, __ATOMIC_RELAXED);
    return hash;
}

#define UNBOXED(Type)                                                                              \
    ({                                                                                             \
        Type unboxed;                                                                              \
        [self getValue:(void *)&unboxed size:sizeof unboxed];                                      \
        unboxed;                                                                                   \
    })

@implementation NSValue

+ (NSValue *)valueWithBytes:(const void *)value objCType:(const char *)type {
    if (self == CLASS(NSValue)) return returned(value_create(THIS_CALL, value, type));
    return returned([[self alloc] initWithBytes:value objCType:type]);
}

+ (NSValue *)value:(const void *)value withObjCType:(const char *)type {
    return [self valueWithBytes:value objCType:type];
}

+ (NSValue *)valueWithPointer:(const void *)pointer {
    return [self valueWithBytes:(const void *)&pointer objCType:@encode(void *)];
}

+ (NSValue *)valueWithNonretainedObject:(id)object {
    return [self valueWithPointer:object];
}

// There is no value without contents.
- (instancetype)init {
    if (![self isMemberOfClass:CLASS(NSValue)] && ![self isMemberOfClass:[NSNumber class]])
        return [super init];
    [self release];
    return nil;
}

- (instancetype)initWithBytes:(const void *)value objCType:(const char *)type {
    SCOPED_OBJECT id replaced = self;
    return value_create(THIS_CALL, value, type);
}

- (const char *)objCType {
    raise_abstract(THIS_CALL);
}

- (void)getValue:(void *)value {
    raise_abstract(THIS_CALL);
}

- (void)getValue:(void *)value size:(NSUInteger)size {
    NSConcreteValue *concrete = concrete_value(self);
    if (size != concrete->_size)
        raise_in(THIS_CALL, NSInvalidArgumentException,
                 @"cannot get a value of size %lu: the type encoded as %s has size %zu", size,
                 self.objCType, concrete->_size);
    memcpy(value, concrete->_bytes, size);
}

- (void *)pointerValue {
    return UNBOXED(void *);
}

- (id)nonretainedObjectValue {
    return UNBOXED(id);
}

- (BOOL)isEqualToValue:(NSValue *)other {
    bool is_plain = stored_class(other) == CLASS(NSConcreteValue);
    if (!is_plain && (!other || [other isKindOfClass:[NSNumber class]])) return NO;
    if (strcmp(self.objCType, other.objCType) != 0) return NO;
    NSConcreteValue *first = concrete_value(self), *second = concrete_value(other);
    if (memcmp(first->_bytes, second->_bytes, first->_size) == 0) return YES;
    if (first->_is_dense || value_hash(first) != value_hash(second)) return NO;
    SCOPED_MEMORY char *left = copy_significant_bytes(first);
    SCOPED_MEMORY char *right = copy_significant_bytes(second);
    return memcmp(left, right, first->_size) == 0;
}

- (BOOL)isEqual:(id)other {
    return self == other || ([other isKindOfClass:CLASS(NSValue)] && [self isEqualToValue:other]);
}

- (NSUInteger)hash {
    return value_hash(concrete_value(self));
}

- (id)copyWithZone:(NSZone *)zone {
    return retained(self);
}

- (NSString *)description {
    const char *type = self.objCType;
    if (strcmp(type, @encode(NSRange)) == 0)
        return [@"NSRange: " stringByAppendingString:NSStringFromRange(self.rangeValue)];
    if (strcmp(type, @encode(NSPoint)) == 0)
        return [@"NSPoint: " stringByAppendingString:NSStringFromPoint(self.pointValue)];
    if (strcmp(type, @encode(NSSize)) == 0)
        return [@"NSSize: " stringByAppendingString:NSStringFromSize(self.sizeValue)];
    if (strcmp(type, @encode(NSRect)) == 0)
        return [@"NSRect: " stringByAppendingString:NSStringFromRect(self.rectValue)];
    NSConcreteValue *concrete = concrete_value(self);
    SCOPED_MEMORY char *bytes = copy_significant_bytes(concrete);
    return data_describe((const uint8_t *)bytes, concrete->_size);
}

@end

@implementation NSConcreteValue

- (const char *)objCType {
    return _bytes + _size;
}

- (void)getValue:(void *)value {
    memcpy(value, _bytes, _size);
}

@end

@implementation NSValue (NSValueRangeExtensions)

+ (NSValue *)valueWithRange:(NSRange)range {
    return [self valueWithBytes:&range objCType:@encode(NSRange)];
}

- (NSRange)rangeValue {
    return UNBOXED(NSRange);
}

@end

@implementation NSValue (NSValueGeometryExtensions)

+ (NSValue *)valueWithPoint:(NSPoint)point {
    return [self valueWithBytes:&point objCType:@encode(NSPoint)];
}

+ (NSValue *)valueWithSize:(NSSize)size {
    return [self valueWithBytes:&size objCType:@encode(NSSize)];
}

+ (NSValue *)valueWithRect:(NSRect)rect {
    return [self valueWithBytes:&rect objCType:@encode(NSRect)];
}

- (NSPoint)pointValue {
    return UNBOXED(NSPoint);
}

- (NSSize)sizeValue {
    return UNBOXED(NSSize);
}

- (NSRect)rectValue {
    return UNBOXED(NSRect);
}

@end
