#include "test.h"

#include <exception>

struct Guard {
    ~Guard() { note("unwound"); }
};

extern "C" void cxx_catching_types(void (*body)()) {
    try {
        Guard guard;
        body();
    } catch (int) {
        note("int");
    } catch (const char *) {
        note("text");
    } catch (const std::exception &) {
        note("exception");
    }
}

extern "C" void cxx_rethrowing_all(void (*body)()) {
    try {
        body();
    } catch (...) {
        note("all");
        throw;
    }
}
