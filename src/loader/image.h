// The images that hold Objective-C: the program and its libraries. None is ever unloaded.
#pragma once

#include <objc/objc.h>

struct image {
    struct image *next;  // loaded earlier
    const void *address; // any that lies in it
    Class *classes;      // some entries may be Nil
    size_t class_count;
};

// Enters an image and its classes. Each entry of the list is replaced by the class to use from now
// on, or by Nil if a weakly imported superclass is missing. Needs the class lock.
void image_add(const void *address, Class *classes, size_t count);

// The latest. Takes no lock.
const struct image *image_first(void);
