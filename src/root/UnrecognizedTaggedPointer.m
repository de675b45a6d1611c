// The class that a debugger finds in the slot of the extended tags, if it reads only the first
// table of tagged-pointer classes. The runtime itself goes on to the second.
#import <objc/NSObject.h>

__attribute__((visibility("hidden")))
@interface __NSUnrecognizedTaggedPointer : NSObject
@end

@implementation __NSUnrecognizedTaggedPointer
@end
