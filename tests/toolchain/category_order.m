// A category overrides those of the images that its own image needs, whatever the link order.
// library: LOWER
// library: UPPER
// link: -Wl,--no-as-needed
#import <objc/NSObject.h>
#include <stdio.h>

@interface NSObject (Overridden)
+ (const char *)libraries;
+ (const char *)all;
@end

#define ANSWER(selector, text)                                                                     \
    +(const char *)selector {                                                                      \
        return text;                                                                               \
    }

#if defined(LOWER)
@implementation NSObject (Lower)
ANSWER(libraries, "lower")
ANSWER(all, "lower")
@end
#elif defined(UPPER)
@implementation NSObject (Upper)
ANSWER(libraries, "upper")
ANSWER(all, "upper")
@end
#else
@implementation NSObject (Program)
ANSWER(all, "program")
@end

int main(void) {
    puts([NSObject libraries]); // expect: upper
    puts([NSObject all]);       // expect: program
}
#endif
