#pragma once

// Returns its argument.
void *empty_call(void *object);

// Jumps to `method`, as a send must.
void *empty_send(void *object, void *(*method)(void *));
