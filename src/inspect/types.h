// Type encodings spelled as C spells them, for people to read.
#pragma once

#include <stddef.h>

// Writes "NSString *" for @"NSString", "int[4]" for [4i], and the encoding itself if it is unknown.
void types_spell(const char *encoding, char *text, size_t capacity);
