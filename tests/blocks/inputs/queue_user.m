#include <objc/NSObject.h>
#include <stdio.h>

const void *queue_keep(void (^block)(void));
void queue_run(void);

@interface Captive : NSObject
@end
@implementation Captive
- (void)dealloc {
    printf("dealloc ");
#if !__has_feature(objc_arc)
    [super dealloc];
#endif
}
@end

int main(void) {
    __weak id weak;
    @autoreleasepool {
        Captive *captive = [Captive new];
        __block const char *word = "wrong";
        weak = (__bridge id)queue_keep(^{
            printf("%s ", [captive self] ? word : "nil");
        });
        word = "ran";
#if !__has_feature(objc_arc)
        [captive release];
#endif
        printf("%s ", weak ? "kept" : "lost");
    }
    queue_run();
    puts(weak ? "dangling" : "cleared");
}
