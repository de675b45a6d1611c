// The tables that give tagged pointers their classes. Each ABI points them at its own, at start.
#include "model/class.h"

__attribute__((used)) Class *tagged_classes, *tagged_extended_classes;
__attribute__((used)) uintptr_t tagged_extended_index = UINTPTR_MAX;
