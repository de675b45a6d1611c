// Binding to the process's C++ runtime. See cxx.h.
#include "exception/cxx.h"
#include "base/fatal.h"

#include <dlfcn.h>
#include <errno.h>

// A static link must pull the runtime in. Otherwise a weak reference finds it without needing it,
// and makes a program that holds a private copy export that.
#ifdef OBJCORE_STATIC
#define LINKED __attribute__((visibility("default")))
#else
#define LINKED __attribute__((visibility("default"), weak))
#endif

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define DECLARE(field, symbol, result, parameters)                                                 \
    LINKED result linked_##field parameters __asm__(#symbol);
CXX_FUNCTIONS(DECLARE)
LINKED extern const char linked_type_of_types[] __asm__("_ZTISt9type_info");

#define ONLY_IN_LIBCXXABI "__cxa_current_primary_exception"
__attribute__((visibility("default"), weak)) void linked_libcxxabi(void) __asm__(ONLY_IN_LIBCXXABI);

enum { LIBCXXABI_HEADER_PREFIX = 16 };

// An exception's class is four characters of vendor, "C++", and 1 if it stands for another.
enum { CLASS_CXX = 0x432B2B, VENDOR_GNU = 0x474E5543, VENDOR_CLANG = 0x434C4E47 };

static bool is_complete(const struct cxx_runtime *runtime) {
#define IS_SET(field, ...) runtime->field &&
    return CXX_FUNCTIONS(IS_SET) runtime->type_of_types;
}

static struct cxx_runtime linked_runtime(void) {
#define FROM_LINK(field, ...) .field = linked_##field,
    return (struct cxx_runtime){.type_of_types = linked_type_of_types,
                                .header_prefix = linked_libcxxabi ? LIBCXXABI_HEADER_PREFIX : 0,
                                CXX_FUNCTIONS(FROM_LINK)};
}

#ifdef OBJCORE_STATIC
static struct cxx_runtime loaded_runtime(void) { return linked_runtime(); }
#else
static struct cxx_runtime loaded_runtime(void) {
    int saved_errno = errno;
    void *library = dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_NOLOAD);
    if (!library) library = dlopen("libc++abi.so.1", RTLD_LAZY | RTLD_NOLOAD);
    if (!library) library = dlopen("libstdc++.so.6", RTLD_LAZY);
    if (!library)
        fatal("exceptions need libstdc++, which cannot be loaded (%s); install it, or link the "
              "program with -Wl,--no-as-needed -lstdc++ so that it is loaded at launch",
              dlerror());
#define FROM_LIBRARY(field, symbol, ...) .field = dlsym(library, #symbol),
    struct cxx_runtime runtime = {
        .header_prefix = dlsym(library, ONLY_IN_LIBCXXABI) ? LIBCXXABI_HEADER_PREFIX : 0,
        .type_of_types = dlsym(library, "_ZTISt9type_info"),
        CXX_FUNCTIONS(FROM_LIBRARY)};
    errno = saved_errno;
    return runtime;
}
#endif

struct cxx_runtime cxx_find_runtime(void) {
    struct cxx_runtime runtime = linked_runtime();
    if (!is_complete(&runtime)) runtime = loaded_runtime();
    if (!is_complete(&runtime)) fatal("the C++ runtime lacks calls that exceptions need");
    return runtime;
}

bool cxx_answer_no(void) { return false; }

bool cxx_is_native(const struct _Unwind_Exception *unwind) {
    uint64_t vendor = unwind->exception_class >> 32;
    return (uint32_t)unwind->exception_class >> 8 == CLASS_CXX &&
           (vendor == VENDOR_GNU || vendor == VENDOR_CLANG);
}

struct cxx_exception *cxx_primary_header(struct _Unwind_Exception *unwind) {
    struct cxx_exception *header = cxx_header(unwind);
    if ((uint8_t)unwind->exception_class == 0) return header;
    // libstdc++ keeps the value's address in place of the type, libc++abi just before it.
    struct cxx_exception **value = (struct cxx_exception **)header;
    return (unwind->exception_class >> 32 == VENDOR_GNU ? value[0] : value[-1]) - 1;
}

struct _Unwind_Exception *cxx_caught(const struct cxx_runtime *runtime) {
    char *caught = runtime->thread_state()->caught;
    return caught ? &((struct cxx_exception *)(caught + runtime->header_prefix))->unwind : NULL;
}
