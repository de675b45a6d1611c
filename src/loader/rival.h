// A process has one Objective-C runtime and one ABI. These stop it, with the cure, otherwise.
#pragma once

// Looks for another runtime's library among the loaded images. Call it before anything else.
void rival_refuse_other_runtime(void);

// For the entry point of an ABI that this library does not serve: `record` lies in the image that
// called it, and `abi` says what that was compiled for.
_Noreturn void rival_refuse_image(const void *record, const char *abi);
