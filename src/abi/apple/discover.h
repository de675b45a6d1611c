// Finds the Objective-C metadata of each loaded image. <objc/objc-image.h> is the other half.
#pragma once

// For a look-up that is about to fail. If a loaded image holds Objective-C that was built without
// our header and start object, and so never registered, stops the program and names the cure.
// Takes only dl_iterate_phdr's lock, and is quick when nothing has been loaded since the last call.
void apple_check_for_missed_images(void);
