// What NAME_near means to a program that was linked without the archive.
#include "near/imports.h"
#include "send.inc"

.macro  STAND_IN name
        FUNCTION \name\()_near, 4, .weak
        jmp     \name
        END     \name\()_near
.endm

#define DEFINE(name) STAND_IN name;
        NEAR_ENTRIES(DEFINE)
