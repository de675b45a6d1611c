// Decodes a tagged pointer, in the scheme of objcore and Intel Macs or in that of Apple's arm64.
#pragma once

#include <stdint.h>

// `key` is the obfuscator, or 0. `order` is the text of --permutation, or null.
void tagged_print(uint64_t word, bool is_apple_arm, uint64_t key, const char *order);
