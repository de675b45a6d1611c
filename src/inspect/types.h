// What the reports ask of an ivar's type encoding, which may be null.
#pragma once

#include <stddef.h>

// 0 unless it is a bit field.
size_t types_bit_width(const char *encoding);

// Whether it is an object, or an array of them.
bool types_holds_objects(const char *encoding);

// Writes "NSString *" for @"NSString", "int[4]" for [4i], and the encoding itself if it is unknown.
void types_spell(const char *encoding, char *text, size_t capacity);
