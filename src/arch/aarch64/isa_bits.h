// The packed isa of AArch64: objc4's arm64e layout, the one with room for 48-bit addresses.
// Assembly includes this; C goes through model/isa.h.
#pragma once

#define ISA_MASK 0x007ffffffffffff8
#define ISA_MAGIC_MASK 0x1
#define ISA_MAGIC_VALUE 0x1
#define ISA_HAS_CXX_DTOR 0x0 // absent: only the class knows
#define ISA_WEAKLY_REFERENCED 0x4
