// The plain functions: logging, names of runtime entities, dispatch_once, and counting through C
// pointers.
#import "text/format.h"

#import <objc/encoding.h>

static void append_log_prefix(TextBuffer *line) {
    struct timespec now;
    struct tm local;
    clock_gettime(CLOCK_REALTIME, &now);
    localtime_r(&now.tv_sec, &local);
    format_append(line, @"%04d-%02d-%02d %02d:%02d:%02d.%03ld %s[%d:%d] ", local.tm_year + 1900,
                  local.tm_mon + 1, local.tm_mday, local.tm_hour, local.tm_min, local.tm_sec,
                  now.tv_nsec / 1000000, program_invocation_short_name, getpid(), gettid());
}

static void log_write(Text text) {
    size_t left = text.length;
    SCOPED_MEMORY char *encoded = text.wide ? text_copy_lossy_utf8(text, &left) : NULL;
    const char *bytes = text.wide ? encoded : text.units;
    // The lock keeps threads apart even when a pipe takes a long line in pieces.
    flockfile(stderr);
    while (left > 0) {
        ssize_t written = write(STDERR_FILENO, bytes, left);
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) break;
        bytes += written;
        left -= (size_t)written;
    }
    funlockfile(stderr);
}

void NSLogv(NSString *format, va_list arguments) {
    int caller_errno = errno;
    @autoreleasepool {
        SCOPED_BUFFER(line);
        append_log_prefix(&line);
        errno = caller_errno; // for %m
        format_append_list(&line, format, arguments);
        if (text_at(line.text, line.text.length - 1) != '\n') buffer_append_literal(&line, "\n");
        log_write(line.text);
    }
    errno = caller_errno;
}

void NSLog(NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    NSLogv(format, arguments);
    va_end(arguments);
}

NSString *NSStringFromClass(Class aClass) { return aClass ? @(class_getName(aClass)) : nil; }

NSString *NSStringFromSelector(SEL selector) { return selector ? @(sel_getName(selector)) : nil; }

NSString *NSStringFromProtocol(Protocol *protocol) {
    return protocol ? @(protocol_getName(protocol)) : nil;
}

// A name with an embedded NUL would otherwise be taken for its prefix.
static const char *name_bytes(NSString *name) {
    const char *bytes = name.UTF8String;
    bool whole = bytes && strlen(bytes) == [name lengthOfBytesUsingEncoding:NSUTF8StringEncoding];
    return whole ? bytes : NULL;
}

Class NSClassFromString(NSString *name) {
    const char *bytes = name_bytes(name);
    return bytes ? objc_getClass(bytes) : Nil;
}

SEL NSSelectorFromString(NSString *name) {
    const char *bytes = name_bytes(name);
    return bytes ? sel_registerName(bytes) : NULL;
}

Protocol *NSProtocolFromString(NSString *name) {
    const char *bytes = name_bytes(name);
    return bytes ? objc_getProtocol(bytes) : nil;
}

const char *NSGetSizeAndAlignment(const char *type, NSUInteger *size, NSUInteger *alignment) {
    const char *end = objc_measure_type(type, size, alignment);
    if (!end)
        raise_exception(NSInvalidArgumentException, @"unsupported type encoding '%.200s'", type);
    return end;
}

// The token's address is the lock, since @synchronized reads no object.
void NSRunOnce_(intptr_t *token, void(NS_NOESCAPE ^ block)(void)) {
    enum { running = 1, done = -1 };
    @synchronized((id)(void *)token) {
        if (*token == done) return;
        if (*token == running)
            raise_exception(NSInternalInconsistencyException,
                            @"*** dispatch_once was entered again from its own block");
        intptr_t outcome = 0;
        __atomic_store_n(token, running, __ATOMIC_RELAXED);
        @try {
            block();
            outcome = done;
        } @finally {
            __atomic_store_n(token, outcome, __ATOMIC_RELEASE);
        }
    }
}

NSZone *NSDefaultMallocZone(void) {
    static char zone;
    return (NSZone *)&zone;
}

CFTypeRef CFRetain(CFTypeRef object) { return objc_retain((id)object); }

void CFRelease(CFTypeRef object) { objc_release((id)object); }

CFIndex CFGetRetainCount(CFTypeRef object) {
    return (CFIndex)MIN([(id)object retainCount], (NSUInteger)LONG_MAX);
}
