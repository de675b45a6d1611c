// NSLog (A38 to A40): the line's form, a single write, and use from +load.
// runtime: foundation
// arc: both
// stderr: Hello, World! <NSObject: 0x
#import <Foundation/Foundation.h>

#include "test.h"
#include <regex.h>
#include <sys/socket.h>

static NSString *early;

@interface Early : NSObject
@end
@implementation Early
+ (void)load {
    early = [[NSString alloc] initWithFormat:@"%@%@", @12, @[ @"a" ][0]];
}
@end

// A socket that keeps message boundaries shows how many writes a line took.
static char *logged(NSString *message) {
    static char line[1 << 16];
    int ends[2], saved = dup(STDERR_FILENO);
    CHECK_EQ(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK, 0, ends), 0);
    dup2(ends[0], STDERR_FILENO);
    errno = EDOM;
    NSLog(@"%@", message);
    int error = errno;
    dup2(saved, STDERR_FILENO);
    CHECK_EQ(error, EDOM);
    ssize_t size = read(ends[1], line, sizeof line - 1);
    CHECK(size > 0 && read(ends[1], line + size, 1) < 0);
    line[size] = '\0';
    close(ends[0]);
    close(ends[1]);
    close(saved);
    return line;
}

int main(void) {
    @autoreleasepool {
        CHECK_STR(early.UTF8String, "12a");
        NSObject *object = [[NSObject alloc] init];
        NSLog(@"Hello, World! %@", object);
        RELEASE(object);

        regex_t form;
        regcomp(&form,
                "^[0-9]{4}(-[0-9]{2}){2} ([0-9]{2}:){2}[0-9]{2}\\.[0-9]{3} [^ ]+\\[[0-9]+:[0-9]+] "
                "hi\n$",
                REG_EXTENDED);
        CHECK_EQ(regexec(&form, logged(@"hi"), 0, NULL, 0), 0);
        CHECK_EQ(regexec(&form, logged(@"hi\n"), 0, NULL, 0), 0);
        regfree(&form);
        CHECK(strstr(logged(@"中文 😀"), "] 中文 😀\n"));
        CHECK(strstr(logged([@"😀" substringToIndex:1]), "] \xef\xbf\xbd\n"));
        CHECK(strlen(logged([@"" stringByPaddingToLength:20000
                                              withString:@"é"
                                         startingAtIndex:0])) > 40000);
    }
}
