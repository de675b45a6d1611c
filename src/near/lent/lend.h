// Near calls for a program that may never be linked again. See near/imports.h.
#pragma once

// If `image` lies in the program, loads a copy of the entry points near it and points its imports
// there. Wherever that cannot be done, nothing changes. No lock may be held.
void near_lend_to(const void *image);
