// Reads the table that a compiler gives each function with handlers or cleanups (its
// "language-specific data area"), in the format that GCC and clang share.
#pragma once

#include <stdint.h>
#include <unwind.h>

// What a frame does about an exception from the call that it is making.
struct lsda_site {
    uintptr_t landing_pad; // 0 if it does nothing
    const uint8_t *next_clause;
    const uint8_t *types;
    uint8_t type_format;
    bool is_unlisted; // the function has a table, and this call is not in it
};

struct lsda_site lsda_find_site(struct _Unwind_Context *frame);

// Yields the site's clauses, innermost first: a positive selector is a catch, 0 a cleanup, and a
// negative one a C++ exception specification. A site that has a landing pad and no clauses is a
// cleanup too.
bool lsda_next_clause(struct lsda_site *site, intptr_t *selector);

// What a catch names, in a form that depends on the personality. NULL catches everything.
const void *lsda_catch_type(const struct lsda_site *site, intptr_t selector);
