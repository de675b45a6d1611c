// Shared by the parts of the program that support/combination.sh builds.
#import <objc/NSObject.h>
#import <objc/message.h>
#import <objc/runtime.h>
#include <stdio.h>

@protocol Named
- (const char *)name;
@end

@interface Shape : NSObject <Named>
@end

// Each is defined in a file that nothing else refers to.
@interface Shape (Unreferenced)
- (const char *)fromObject;
- (const char *)fromArchive;
- (const char *)fromPlugin;
@end

Protocol *library_protocol(void);
void library_throw(id object);
