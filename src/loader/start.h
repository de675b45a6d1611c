// The start of the runtime.
#pragma once

// Sets the runtime up, once. It runs before any image's constructor, and may be called again.
void runtime_start(void);
