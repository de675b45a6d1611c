// Selector records for names and types that are asked for at run time.
#pragma once

#include "records.h"

// Remembers an image's selectors, for those who ask what types a name has. The image stays loaded.
void typed_selectors_add_image(const struct objc_init *image);

// Whether two signatures agree, but for qualifiers, frame offsets, and `*` for `^c` or `^C`.
bool typed_selectors_agree(const char *types, const char *other);

// Whether any selector of this key has types that disagree with these.
bool typed_selectors_conflict(const char *key, const char *types);
