// The smallest program that uses the runtime.
#import "../yardstick/root.h"

int main(void) { return [[Root alloc] init] == nil; }
