// Byte buffers.
#import "text/format.h"
#import "values/data.h"

@interface NSConcreteData : NSData {
  @package
    void *_bytes;
    NSUInteger _length;
    bool _owned;
}
@end

@interface NSConcreteMutableData : NSMutableData
@end

DECLARE_CLASS(NSData);
DECLARE_CLASS(NSMutableData);
DECLARE_CLASS(NSConcreteData);

static void append_hex(TextBuffer *text, const uint8_t *bytes, size_t length, bool grouped) {
    for (size_t i = 0; i < length; i++)
        format_append(text, grouped && i % 4 == 3 ? @"%02x " : @"%02x", bytes[i]);
}

NSString *data_describe(const uint8_t *bytes, size_t length) {
    enum { head = 16, tail = 8 };
    bool shortened = length > head + tail;
    SCOPED_BUFFER(text);
    format_append(&text, @"{length = %zu, bytes = 0x", length);
    append_hex(&text, bytes, shortened ? head : length, shortened);
    if (shortened) {
        buffer_append_literal(&text, "... ");
        append_hex(&text, bytes + length - tail, tail, true);
    }
    buffer_append_literal(&text, "}");
    return string_with_text(text.text);
}

// The C library's copying functions may not be given NULL, even for no bytes.
static void move_bytes(void *to, const void *from, size_t length) {
    if (length > 0) memmove(to, from, length);
}

@implementation NSData

+ (instancetype)allocWithZone:(NSZone *)zone {
    if (self == CLASS(NSData)) return [NSConcreteData allocWithZone:zone];
    if (self == CLASS(NSMutableData)) return [NSConcreteMutableData allocWithZone:zone];
    return [super allocWithZone:zone];
}

+ (instancetype)data {
    return returned([[self alloc] init]);
}

+ (instancetype)dataWithBytes:(const void *)bytes length:(NSUInteger)length {
    return returned([[self alloc] initWithBytes:bytes length:length]);
}

+ (instancetype)dataWithBytesNoCopy:(void *)bytes length:(NSUInteger)length {
    return [self dataWithBytesNoCopy:bytes length:length freeWhenDone:YES];
}

+ (instancetype)dataWithBytesNoCopy:(void *)bytes
                             length:(NSUInteger)length
                       freeWhenDone:(BOOL)owned {
    return returned([[self alloc] initWithBytesNoCopy:bytes length:length freeWhenDone:owned]);
}

+ (instancetype)dataWithData:(NSData *)data {
    return returned([[self alloc] initWithData:data]);
}

- (instancetype)initWithBytes:(const void *)bytes length:(NSUInteger)length {
    if (length) require_argument(THIS_CALL, bytes, "bytes");
    void *copy = memory_resize(NULL, length, 1);
    move_bytes(copy, bytes, length);
    return [self initWithBytesNoCopy:copy length:length freeWhenDone:YES];
}

- (instancetype)initWithBytesNoCopy:(void *)bytes length:(NSUInteger)length {
    return [self initWithBytesNoCopy:bytes length:length freeWhenDone:YES];
}

- (instancetype)initWithBytesNoCopy:(void *)bytes
                             length:(NSUInteger)length
                       freeWhenDone:(BOOL)owned {
    raise_abstract(THIS_CALL);
}

- (instancetype)initWithData:(NSData *)data {
    return [self initWithBytes:data.bytes length:data.length];
}

- (NSUInteger)length {
    raise_abstract(THIS_CALL);
}

- (const void *)bytes {
    raise_abstract(THIS_CALL);
}

- (void)getBytes:(void *)buffer length:(NSUInteger)length {
    move_bytes(buffer, self.bytes, MIN(length, self.length));
}

- (void)getBytes:(void *)buffer range:(NSRange)range {
    NSConcreteData *own = stored_class(self) == CLASS(NSConcreteData) ? (id)self : nil;
    require_range(THIS_CALL, range, own ? own->_length : self.length);
    const char *bytes = own ? own->_bytes : self.bytes;
    if (range.length) memmove(buffer, bytes + range.location, range.length);
}

- (NSData *)subdataWithRange:(NSRange)range {
    require_range(THIS_CALL, range, self.length);
    if (range.length == 0) return [NSData data];
    return [NSData dataWithBytes:(const char *)self.bytes + range.location length:range.length];
}

- (BOOL)isEqualToData:(NSData *)other {
    NSUInteger length = self.length;
    if (!other || other.length != length) return NO;
    return length == 0 || memcmp(self.bytes, other.bytes, length) == 0;
}

- (BOOL)isEqual:(id)other {
    return self == other || ([other isKindOfClass:CLASS(NSData)] && [self isEqualToData:other]);
}

- (NSUInteger)hash {
    return hash_bytes(self.bytes, self.length);
}

- (id)copyWithZone:(NSZone *)zone {
    return [[NSData alloc] initWithData:self];
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    return [[NSMutableData alloc] initWithData:self];
}

- (NSString *)description {
    return data_describe(self.bytes, self.length);
}

@end

@implementation NSMutableData

@dynamic length;

+ (instancetype)dataWithCapacity:(NSUInteger)capacity {
    return returned([[self alloc] initWithCapacity:capacity]);
}

+ (instancetype)dataWithLength:(NSUInteger)length {
    return returned([[self alloc] initWithLength:length]);
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    return [super init];
}

- (instancetype)initWithLength:(NSUInteger)length {
    SCOPED_OBJECT NSMutableData *data =
        initialize_with_capacity(self, CLASS(NSMutableData), length);
    data.length = length;
    return [data retain];
}

- (instancetype)initWithBytes:(const void *)bytes length:(NSUInteger)length {
    SCOPED_OBJECT NSMutableData *data =
        initialize_with_capacity(self, CLASS(NSMutableData), length);
    [data appendBytes:bytes length:length];
    return [data retain];
}

- (instancetype)initWithBytesNoCopy:(void *)bytes
                             length:(NSUInteger)length
                       freeWhenDone:(BOOL)owned {
    SCOPED_MEMORY void *to_free = owned ? bytes : NULL;
    return [self initWithBytes:bytes length:length];
}

- (void *)mutableBytes {
    raise_abstract(THIS_CALL);
}

- (void)setLength:(NSUInteger)length {
    raise_abstract(THIS_CALL);
}

- (void)increaseLengthBy:(NSUInteger)extra {
    NSUInteger length = self.length;
    self.length = extra > NSUIntegerMax - length ? NSUIntegerMax : length + extra;
}

- (void)replaceBytesInRange:(NSRange)range withBytes:(const void *)bytes length:(NSUInteger)length {
    NSUInteger old_length = self.length;
    require_range(THIS_CALL, range, old_length);
    // Bytes from the receiver itself would move, or be overwritten, before they were read.
    bool overlaps = (uintptr_t)bytes - (uintptr_t)self.bytes < old_length;
    if (overlaps) bytes = [NSData dataWithBytes:bytes length:length].bytes;
    if (length > range.length) [self increaseLengthBy:length - range.length];
    if (old_length == 0 && length == 0) return;
    char *start = (char *)self.mutableBytes + range.location;
    move_bytes(start + length, start + range.length, old_length - NSMaxRange(range));
    if (bytes)
        memcpy(start, bytes, length);
    else
        memset(start, 0, length);
    if (length < range.length) self.length = old_length - (range.length - length);
}

// The range may run past the end, which then moves.
- (void)replaceBytesInRange:(NSRange)range withBytes:(const void *)bytes {
    NSUInteger length = self.length,
               inside = MIN(range.length, length - MIN(range.location, length));
    [self replaceBytesInRange:NSMakeRange(range.location, inside)
                    withBytes:bytes
                       length:range.length];
}

- (void)resetBytesInRange:(NSRange)range {
    const void *zeros = NULL;
    [self replaceBytesInRange:range withBytes:zeros];
}

- (void)appendBytes:(const void *)bytes length:(NSUInteger)length {
    if (length) require_argument(THIS_CALL, bytes, "bytes");
    [self replaceBytesInRange:NSMakeRange(self.length, 0) withBytes:bytes length:length];
}

- (void)appendData:(NSData *)other {
    [self appendBytes:other.bytes length:other.length];
}

- (void)setData:(NSData *)data {
    [self replaceBytesInRange:NSMakeRange(0, self.length) withBytes:data.bytes length:data.length];
}

@end

@implementation NSConcreteData

- (instancetype)initWithBytesNoCopy:(void *)bytes
                             length:(NSUInteger)length
                       freeWhenDone:(BOOL)owned {
    _bytes = bytes;
    _length = length;
    _owned = owned;
    return self;
}

- (void)dealloc {
    if (_owned) free(_bytes);
    [super dealloc];
}

- (NSUInteger)length {
    return _length;
}

- (const void *)bytes {
    return _bytes;
}

- (id)copyWithZone:(NSZone *)zone {
    return _owned ? [self retain] : [super copyWithZone:zone];
}

@end

@implementation NSConcreteMutableData {
    char *_bytes;
    NSUInteger _length, _capacity;
}

static void reserve(NSConcreteMutableData *self, NSUInteger capacity) {
    self->_bytes = memory_resize(self->_bytes, capacity, 1);
    self->_capacity = capacity;
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    reserve(self, memory_hint(capacity));
    return self;
}

- (void)dealloc {
    free(_bytes);
    [super dealloc];
}

- (NSUInteger)length {
    return _length;
}

- (const void *)bytes {
    return _bytes;
}

- (void *)mutableBytes {
    return _bytes;
}

- (void)setLength:(NSUInteger)length {
    if (length > _capacity) reserve(self, memory_grown(_capacity, length));
    if (length > _length) memset(_bytes + _length, 0, length - _length);
    _length = length;
}

- (void)replaceBytesInRange:(NSRange)range withBytes:(const void *)bytes {
    if (bytes && range.location < _length && range.length <= _length - range.location)
        memmove(_bytes + range.location, bytes, range.length);
    else
        [super replaceBytesInRange:range withBytes:bytes];
}

- (void)appendBytes:(const void *)bytes length:(NSUInteger)length {
    if (!bytes || length == 0 || length > _capacity - _length) {
        [super appendBytes:bytes length:length];
        return;
    }
    memmove(_bytes + _length, bytes, length);
    _length += length;
}

@end
