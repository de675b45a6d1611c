#include "test.h"

void objc_with_finally(void (*body)(void)) {
    @try {
        body();
    } @finally {
        note("finally");
    }
}

void objc_catching_objects(void (*body)(void)) {
    @try {
        body();
    } @catch (id object) {
        note("%s", object_getClassName(object));
    }
}

void objc_rethrowing_all(void (*body)(void)) {
    @try {
        body();
    } @catch (...) {
        note("all");
        @throw;
    }
}
