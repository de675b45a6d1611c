// The packed isa of x86-64, as in objc4. Assembly includes this; C goes through model/isa.h.
#pragma once

#define ISA_MASK 0x00007ffffffffff8
#define ISA_MAGIC_MASK 0x001f800000000001
#define ISA_MAGIC_VALUE 0x001d800000000001
#define ISA_HAS_CXX_DTOR 0x4
#define ISA_WEAKLY_REFERENCED 0x0020000000000000
