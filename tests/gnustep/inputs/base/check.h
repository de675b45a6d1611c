// Programs on GNUstep Base, which .ci/checks/gnustep-base runs. Each ends with status 0 or a
// report.
#import <Foundation/Foundation.h>

#define CHECK(...)                                                                                 \
    ((__VA_ARGS__)                                                                                 \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #__VA_ARGS__), exit(1)))
