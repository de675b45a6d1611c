// An Apple-ABI image's metadata: the bounds of its sections. Null entries are skipped.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct section {
    void **start, **stop;
};

struct apple_image {
    uintptr_t version;
    struct section classes, load_classes, categories, load_categories, selector_refs, class_refs,
        super_refs, protocols, protocol_refs, message_refs;
};

// Both need the loader lock. The images are new, and each comes after those that it depends on.
void apple_register_images(const struct apple_image *const *images, size_t count);

// Runs an image's +load methods, once.
void apple_run_loads(const struct apple_image *image);
