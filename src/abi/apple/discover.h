// Finds the Objective-C metadata of each loaded image. <objc/objc-image.h> is the other half.
#pragma once

// For a path that is about to fail, such as an unrecognized selector. If a loaded image has
// Objective-C metadata that was never registered, stops the program and names the cure. Slow.
void apple_check_for_missed_images(void);
