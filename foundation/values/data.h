// What NSData shares with other classes.
#pragma once

#import "support/support.h"

// "{length = 2, bytes = 0x01ff}", with the middle of long data left out.
NSString *data_describe(const uint8_t *bytes, size_t length);
