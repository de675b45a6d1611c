// Stand-ins for the runtime's entry points, in a library of their own. They do no work.
#include "empty.h"

void *empty_call(void *object) { return object; }

void *empty_send(void *object, void *(*method)(void *)) { return method(object); }
