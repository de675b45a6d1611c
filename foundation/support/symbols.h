// Names for code addresses.
#pragma once

#import <Foundation/NSString.h>

// One line of a stack listing: frame number, image, address, and function + offset.
NSString *symbols_describe_frame(NSUInteger number, uintptr_t return_address);
