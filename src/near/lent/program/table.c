// What the lent library has beside the copy. See near/lent/lend.c.
#include "near/connection.h"

#define DECLARE_COPY(name) INTERNAL void name##_copy(void) __asm__(#name "_near");
NEAR_ENTRIES(DECLARE_COPY)

// In the order of NEAR_ENTRIES.
__attribute__((visibility("default"))) void (*const objcore_near_entries[])(void) = {
#define ADDRESS_OF_COPY(name) name##_copy,
    NEAR_ENTRIES(ADDRESS_OF_COPY)};

// Makes the library too large for the gaps between the others. It is never touched.
__attribute__((used)) static char ballast[4 << 20];
