// Stand-ins for the runtime's entry points, in a file of their own so that they are not inlined.
// They do no work.
#include "empty.h"

void *empty_call(void *object) { return object; }

void *empty_send(void *object, void *(*method)(void *)) { return method(object); }
