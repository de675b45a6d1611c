// Near calls for a program that was linked without them. See imports.h.
#pragma once

// If `image` lies in the program, and that has no copy of the entry points, loads one near it and
// points its calls there. Wherever that cannot be done, nothing changes. No lock may be held.
void near_lend_to(const void *image);
