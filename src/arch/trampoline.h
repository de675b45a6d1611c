// What trampolines.S and imp.c agree on. A trampoline finds its block TRAMPOLINE_DISTANCE bytes
// past its own start, a multiple of every page size that either target has.
#pragma once

#define TRAMPOLINE_SIZE 32
#define TRAMPOLINE_DISTANCE 65536
#define TRAMPOLINE_INVOKE_OFFSET 16

#ifndef __ASSEMBLER__
// The code for ordinary blocks, then for those that return a structure in memory.
extern const char trampoline_templates[2][TRAMPOLINE_SIZE];
#endif
