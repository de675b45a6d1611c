// The library's side of a connection.
#include "base/fatal.h"
#include "base/options.h"
#include "loader/start.h"
#include "near/connection.h"

#include <objc/objc-internal.h>

NEAR_FUNCTIONS(NEAR_DECLARE_CODE)

// Calls bind inside the library, so these addresses are its own.
static bool is_interposed(const struct near_connection *connection) {
#define DIFFERS(name) connection->name##_address != (const void *)name##_code ||
    return NEAR_ENTRIES(DIFFERS) false;
}

bool near_has_connected;

const char *near_objection(void) {
    if (options.disable_near_calls) return "OBJC_DISABLE_NEAR_CALLS is set";
    if (EVERY_SEND_IS_MADE || options.zombies || sanitizer_watches_memory())
        return "a tool is watching";
    return NULL;
}

static const char *objection_to(const char *build, const struct near_connection *connection) {
    const char *objection = near_objection();
    if (objection) return objection;
    if (strcmp(build, NEAR_BUILD) != 0) return "the program was linked with another build";
    return is_interposed(connection) ? "an entry point is interposed" : NULL;
}

bool _objc_connectNearCalls(const char *build, void *record) {
    struct near_connection *connection = record;
    runtime_start();
    const char *objection = objection_to(build, connection);
    if (options.print_fast_paths && objection) warn("calls: to the library (%s)", objection);
    if (options.print_fast_paths && !objection) warn("calls: near");
    if (objection) return false;

#define GIVE_FUNCTION(name) connection->name##_address = (const void *)name##_code;
#define GIVE_ADDRESS(name) connection->name##_address = &(name);
#define GIVE_OFFSET(name) connection->name##_offset = (uintptr_t)&(name) - thread_identity();
#define GIVE_VALUE(name) connection->name##_value = name;
    NEAR_FUNCTIONS(GIVE_FUNCTION)
    NEAR_VARIABLES(GIVE_ADDRESS)
    NEAR_THREAD_VARIABLES(GIVE_OFFSET)
    NEAR_CONSTANTS(GIVE_VALUE)
    return near_has_connected = true;
}
