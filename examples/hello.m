// The smallest program that makes an object:  objcore run examples/hello.m
#import <Foundation/Foundation.h>

int main(int argc, const char *argv[]) {
    @autoreleasepool {
        NSObject *o = [[NSObject alloc] init];
        NSLog(@"Hello, World! %@", o);
    }
    return 0;
}
