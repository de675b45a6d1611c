// The smallest program that uses the runtime.
#import "root.h"

int main(void) { return [[Root alloc] init] == nil; }
