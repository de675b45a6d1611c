// Key-value coding. Nothing is cached, so methods added or swizzled later are always seen.
#import "messaging/key_value.h"
#import "text/strings.h"
#import "values/number.h"

#import <objc/encoding.h>

NSExceptionName const NSUndefinedKeyException = @"NSUnknownKeyException";

// One way to spell a key as the name of a method or of an instance variable.
typedef struct {
    const char *prefix;
    bool capitalizes;
} Spelling;

static const Spelling getters[] = {{"get", true},  {"", false},  {"is", true},
                                   {"_get", true}, {"_", false}, {0}};
static const Spelling setters[] = {{"set", true}, {"_set", true}, {0}};
static const Spelling variables[] = {{"_", false}, {"_is", true}, {"", false}, {"is", true}, {0}};

// The name is valid until the buffer is next used.
static const char *spell(TextBuffer *buffer, Spelling spelling, NSString *key, const char *suffix) {
    Text text = TEXT_OF(key);
    size_t size = text.length;
    SCOPED_MEMORY char *encoded = text.wide ? text_copy_lossy_utf8(text, &size) : NULL;
    buffer->text.length = 0;
    char *name = buffer_reserve(buffer, strlen(spelling.prefix) + size + strlen(suffix) + 1, false);
    char *start = stpcpy(name, spelling.prefix);
    strcpy(mempcpy(start, encoded ?: text.units, size), suffix);
    if (spelling.capitalizes && *start >= 'a' && *start <= 'z') *start ^= 0x20;
    return name;
}

// A key must be whole in its C string, and must not smuggle arguments into a selector.
static bool can_be_name(NSString *key) {
    Text text = TEXT_OF(key);
    for (size_t i = 0; i < text.length; i++)
        if (text_at(text, i) == '\0' || text_at(text, i) == ':') return false;
    return text.length > 0;
}

static Method find_accessor(id object, NSString *key, const Spelling *spelling,
                            const char *suffix) {
    Class cls = object_getClass(object);
    SCOPED_BUFFER(name);
    for (bool valid = can_be_name(key); valid && spelling->prefix; spelling++) {
        SEL selector = sel_registerName(spell(&name, *spelling, key, suffix));
        if (class_respondsToSelector(cls, selector)) return class_getInstanceMethod(cls, selector);
    }
    return NULL;
}

Method key_setter(id object, NSString *key) { return find_accessor(object, key, setters, ":"); }

SEL key_selector(id object, const char *prefix, NSString *key) {
    Method method = find_accessor(object, key, (Spelling[]){{prefix, true}, {0}}, "");
    return method ? method_getName(method) : NULL;
}

static Ivar find_variable(id object, NSString *key) {
    if (is_tagged(object) || !can_be_name(key) || ![[object class] accessInstanceVariablesDirectly])
        return NULL;
    SCOPED_BUFFER(name);
    for (const Spelling *spelling = variables; spelling->prefix; spelling++) {
        Ivar ivar =
            class_getInstanceVariable(object_getClass(object), spell(&name, *spelling, key, ""));
        // The encoding of a bit-field does not say where it lies, and a vector has none.
        if (ivar) return strchr("b", *ivar_getTypeEncoding(ivar)) ? NULL : ivar;
    }
    return NULL;
}

static char type_code(const char *type) {
    type = objc_skip_type_qualifiers(type);
    return type[*type == 'A'];
}

static bool is_object_type(const char *type) {
    return type_code(type) == '@' || type_code(type) == '#';
}

// An instance variable's encoding names a struct's members, and @encode() does not.
static const char *without_member_names(const char *type) {
    char *plain = [NSMutableData dataWithLength:strlen(type) + 1].mutableBytes, *end = plain;
    for (bool quoted = false; *type; type++) {
        quoted ^= *type == '"';
        if (!quoted && *type != '"') *end++ = *type;
    }
    return plain;
}

static id box(const void *bytes, const char *type) {
    return number_with_bytes(bytes, type_code(type))
               ?: [NSValue valueWithBytes:bytes objCType:without_member_names(type)];
}

static void unbox(Call call, id value, void *bytes, const char *type) {
    if (number_store(value, bytes, type_code(type))) return;
    if (![value isKindOfClass:[NSValue class]])
        raise_in(call, NSInvalidArgumentException,
                 @"an instance of %s cannot be stored as type '%s'", object_getClassName(value),
                 type);
    [value getValue:bytes size:objc_sizeof_type(type)];
}

static NSInvocation *invocation_for(id object, SEL selector, NSMethodSignature *signature) {
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
    invocation.target = object;
    invocation.selector = selector;
    return invocation;
}

static id call_getter(id object, Method getter) {
    const char *types = method_getTypeEncoding(getter);
    SEL selector = method_getName(getter);
    if (!types || is_object_type(types)) return SEND(id)(object, selector);
    NSMethodSignature *signature = [NSMethodSignature signatureWithObjCTypes:types];
    NSInvocation *invocation = invocation_for(object, selector, signature);
    [invocation invoke];
    if (signature.methodReturnLength == 0) return nil;
    char bytes[signature.methodReturnLength];
    [invocation getReturnValue:bytes];
    return box(bytes, signature.methodReturnType);
}

static void call_setter(Call call, Method setter, id value, NSString *key) {
    const char *types = method_getTypeEncoding(setter);
    NSMethodSignature *signature = [NSMethodSignature signatureWithObjCTypes:types ?: "v@:@"];
    const char *type = [signature getArgumentTypeAtIndex:2];
    if (is_object_type(type)) {
        SEND(void, id)(call.receiver, method_getName(setter), value);
    } else if (!value) {
        [call.receiver setNilValueForKey:key];
    } else {
        char bytes[objc_sizeof_type(type) + signature.frameLength];
        memset(bytes, 0, sizeof bytes);
        unbox(call, value, bytes, type);
        NSInvocation *invocation = invocation_for(call.receiver, method_getName(setter), signature);
        [invocation setArgument:bytes atIndex:2];
        [invocation invoke];
    }
}

static void set_variable(Call call, Ivar ivar, id value) {
    const char *type = ivar_getTypeEncoding(ivar);
    if (is_object_type(type))
        object_setIvarWithStrongDefault(call.receiver, ivar, value);
    else
        unbox(call, value, (char *)call.receiver + ivar_getOffset(ivar), type);
}

static RAISES void raise_undefined(Call call, NSString *key) {
    id object = call.receiver;
    NSString *reason =
        [NSString stringWithFormat:
                      @"[<%s %p> %s]: this class is not key value coding-compliant for the key %@.",
                      object_getClassName(object), object, sel_getName(call.selector), key];
    @throw [NSException exceptionWithName:NSUndefinedKeyException
                                   reason:reason
                                 userInfo:@{
                                     @"NSTargetObjectUserInfoKey" : object,
                                     @"NSUnknownUserInfoKey" : key ?: [NSNull null]
                                 }];
}

NSString *key_path_split(NSString *path, NSString **rest) {
    size_t dot = text_find(TEXT_OF(path), text_narrow(".", 1));
    *rest = dot == text_absent ? nil : [path substringFromIndex:dot + 1];
    return *rest ? [path substringToIndex:dot] : path;
}

@implementation NSObject (NSKeyValueCoding)

+ (BOOL)accessInstanceVariablesDirectly {
    return YES;
}

- (id)valueForKey:(NSString *)key {
    require_argument(THIS_CALL, key, "key");
    Method getter = find_accessor(self, key, getters, "");
    if (getter) return call_getter(self, getter);
    Ivar ivar = find_variable(self, key);
    if (!ivar) return [self valueForUndefinedKey:key];
    const char *type = ivar_getTypeEncoding(ivar);
    if (ivar_getOffset(ivar) == 0) return object_getClass(self); // isa is not a plain pointer
    if (is_object_type(type)) return object_getIvar(self, ivar);
    return box((char *)self + ivar_getOffset(ivar), type);
}

- (void)setValue:(id)value forKey:(NSString *)key {
    require_argument(THIS_CALL, key, "key");
    Method setter = key_setter(self, key);
    Ivar ivar = setter ? NULL : find_variable(self, key);
    if (setter)
        call_setter(THIS_CALL, setter, value, key);
    else if (!ivar || ivar_getOffset(ivar) == 0)
        [self setValue:value forUndefinedKey:key];
    else if (!value && !is_object_type(ivar_getTypeEncoding(ivar)))
        [self setNilValueForKey:key];
    else
        observing_change(self, observing_is_automatic(self, key) ? key : nil, ^{
            set_variable(THIS_CALL, ivar, value);
        });
}

- (id)valueForKeyPath:(NSString *)path {
    NSString *rest;
    id value = [self valueForKey:key_path_split(path, &rest)];
    return rest ? [value valueForKeyPath:rest] : value;
}

- (void)setValue:(id)value forKeyPath:(NSString *)path {
    NSString *rest, *key = key_path_split(path, &rest);
    if (rest)
        [[self valueForKey:key] setValue:value forKeyPath:rest];
    else
        [self setValue:value forKey:key];
}

- (NSDictionary *)dictionaryWithValuesForKeys:(NSArray *)keys {
    NSMutableDictionary *values = [NSMutableDictionary dictionary];
    for (NSString *key in keys) values[key] = [self valueForKey:key] ?: [NSNull null];
    return values;
}

- (void)setValuesForKeysWithDictionary:(NSDictionary *)values {
    [values enumerateKeysAndObjectsUsingBlock:^(NSString *key, id value, BOOL *stop) {
        [self setValue:value == [NSNull null] ? nil : value forKey:key];
    }];
}

- (id)valueForUndefinedKey:(NSString *)key {
    raise_undefined(THIS_CALL, key);
}

- (void)setValue:(id)value forUndefinedKey:(NSString *)key {
    raise_undefined(THIS_CALL, key);
}

- (void)setNilValueForKey:(NSString *)key {
    raise_exception(NSInvalidArgumentException,
                    @"[<%s %p> setNilValueForKey]: could not set nil as the value for the key %@.",
                    object_getClassName(self), self, key);
}

@end

// MARK: Collections

static bool is_operator(NSString *key) { return text_peek(TEXT_OF(key), 0) == '@'; }

// Integers are added exactly: a long double holds any 64-bit one.
static NSNumber *total(NSArray<NSNumber *> *numbers, NSUInteger divisor) {
    long double sum = 0;
    for (NSNumber *number in numbers) {
        double real = number.doubleValue;
        bool is_large_integer = fabs(real) >= 0x1p53 && fabs(real) < 0x1p63;
        sum += is_large_integer ? (long double)number.longLongValue : real;
    }
    sum /= divisor;
    return fabsl(sum) < 0x1p63 && sum == (long long)sum ? @((long long)sum) : @((double)sum);
}

static id extreme(NSArray *values, NSComparisonResult wanted) {
    id best = nil;
    for (id value in values)
        if (!best || [(NSNumber *)value compare:best] == wanted) best = value;
    return best;
}

static id apply_operator(Call call, NSString *path) {
    NSString *rest, *name = key_path_split(path, &rest);
    NSUInteger count = [call.receiver count];
    if ([name isEqual:@"@count"]) return @(count);
    NSArray *known =
        @[ @"@sum", @"@avg", @"@min", @"@max", @"@unionOfObjects", @"@distinctUnionOfObjects" ];
    if (![known containsObject:name]) return [call.receiver valueForKey:path];
    NSMutableArray *values = [NSMutableArray arrayWithCapacity:count];
    for (id object in call.receiver) {
        id value = rest ? [object valueForKeyPath:rest] : object;
        if (value && value != [NSNull null]) [values addObject:value];
    }
    if ([name isEqual:@"@unionOfObjects"]) return values;
    if ([name isEqual:@"@distinctUnionOfObjects"]) {
        NSSet *distinct = [NSSet setWithArray:values];
        return [call.receiver isKindOfClass:[NSSet class]] ? distinct : distinct.allObjects;
    }
    if ([name isEqual:@"@sum"]) return total(values, 1);
    if ([name isEqual:@"@avg"]) return count ? total(values, count) : nil;
    return extreme(values, [name isEqual:@"@min"] ? NSOrderedAscending : NSOrderedDescending);
}

// "@key" asks the collection itself, and not its elements.
// clang-format off
#define ELEMENTWISE_METHODS \
    - (id)valueForKeyPath:(NSString *)path { \
        return is_operator(path) ? apply_operator(THIS_CALL, path) : [super valueForKeyPath:path]; \
    } \
    - (void)setValue:(id)value forKey:(NSString *)key { \
        for (id object in self) [object setValue:value forKey:key]; \
    }
// clang-format on

@implementation NSArray (NSKeyValueCoding)

ELEMENTWISE_METHODS

- (id)valueForKey:(NSString *)key {
    if (is_operator(key)) return [super valueForKey:[key substringFromIndex:1]];
    NSMutableArray *values = [NSMutableArray arrayWithCapacity:self.count];
    for (id object in self) [values addObject:[object valueForKey:key] ?: [NSNull null]];
    return values;
}

@end

@implementation NSSet (NSKeyValueCoding)

ELEMENTWISE_METHODS

- (id)valueForKey:(NSString *)key {
    if (is_operator(key)) return [super valueForKey:[key substringFromIndex:1]];
    NSMutableSet *values = [NSMutableSet set];
    for (id object in self) {
        id value = [object valueForKey:key];
        if (value) [values addObject:value];
    }
    return values;
}

@end

@implementation NSDictionary (NSKeyValueCoding)

- (id)valueForKey:(NSString *)key {
    if (is_string(key) && is_operator(key)) return [super valueForKey:[key substringFromIndex:1]];
    return [self objectForKey:key];
}

@end

@implementation NSMutableDictionary (NSKeyValueCoding)

- (void)setValue:(id)value forKey:(NSString *)key {
    observing_change(self, observing_is_automatic(self, key) ? key : nil, ^{
        self[key] = value;
    });
}

@end
