#import <Foundation/Foundation.h>

int main(void) {
    @autoreleasepool {
        puts([@[ @"hello", @42 ] componentsJoinedByString:@" "].UTF8String);
    }
}
