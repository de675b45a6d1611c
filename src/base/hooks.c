#include "base/hooks.h"

struct hook_table hooks;
