// libdw is loaded when a report first needs it, so that the runtime neither depends on it nor pays
// for it at launch. Without it, places are given as image and offset.
#include "inspect/always/symbols.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *executable_path(void) {
    static char path[PATH_MAX]; // racing threads write the same bytes
    if (readlink("/proc/self/exe", path, sizeof path - 1) < 0) return "program";
    return path;
}

static int match_image(struct dl_phdr_info *image, size_t, void *argument) {
    struct image_address *found = argument;
    uintptr_t offset = found->offset - image->dlpi_addr;
    for (size_t i = 0; i < image->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &image->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD || offset - segment->p_vaddr >= segment->p_memsz) continue;
        found->path = image->dlpi_name[0] ? image->dlpi_name : executable_path();
        found->offset = offset;
        return 1;
    }
    return 0;
}

// dladdr would take the lock that dlopen holds while it runs constructors, which may wait for ours.
struct image_address symbols_locate(uintptr_t address) {
    struct image_address found = {NULL, address};
    dl_iterate_phdr(match_image, &found);
    return found;
}

struct source_place {
    const char *function, *file; // each null if unknown
    int line;
};

#if __has_include(<elfutils/libdwfl.h>)
#include <elfutils/libdwfl.h>

#define LIBDW_FUNCTIONS(X)                                                                         \
    X(dwfl_begin)                                                                                  \
    X(dwfl_report_elf)                                                                             \
    X(dwfl_report_end)                                                                             \
    X(dwfl_module_addrname)                                                                        \
    X(dwfl_module_nextcu)                                                                          \
    X(dwarf_getfuncs)                                                                              \
    X(dwarf_diename)                                                                               \
    X(dwarf_haspc)                                                                                 \
    X(dwarf_getsrc_die)                                                                            \
    X(dwarf_linesrc)                                                                               \
    X(dwarf_lineno)

static struct {
#define DECLARE(name) typeof(name) *(name);
    LIBDW_FUNCTIONS(DECLARE)
    Dwfl_Callbacks callbacks;
} libdw;

// libdw's own searches for separate debug files may ask a server.
static int no_separate_file(Dwfl_Module *, void **, const char *, Dwarf_Addr, const char *,
                            const char *, GElf_Word, char **) {
    return -1;
}

static bool load_libdw(void) {
    if (libdw.dwfl_begin) return true;
    // Naming dlopen itself would make every static link warn.
    typeof(dlopen) *open_library = dlsym(RTLD_DEFAULT, "dlopen");
    void *library = open_library ? open_library("libdw.so.1", RTLD_NOW) : NULL;
    if (!library) return false;
#define BIND(name) libdw.name = dlsym(library, #name);
    LIBDW_FUNCTIONS(BIND)
    libdw.callbacks.find_debuginfo = no_separate_file;
    return true;
}

static Dwfl_Module *open_image(const char *path) {
    static struct opened {
        struct opened *next;
        Dwfl_Module *module;
        char path[];
    } *opened;
    for (const struct opened *image = opened; image; image = image->next)
        if (strcmp(image->path, path) == 0) return image->module;

    size_t path_size = strlen(path) + 1;
    Dwfl *session = load_libdw() ? libdw.dwfl_begin(&libdw.callbacks) : NULL;
    struct opened *image = session ? malloc(sizeof *image + path_size) : NULL;
    if (!image) return NULL;
    image->module = libdw.dwfl_report_elf(session, path, path, -1, 0, true);
    libdw.dwfl_report_end(session, NULL, NULL);
    memcpy(image->path, path, path_size);
    image->next = opened;
    opened = image;
    return image->module;
}

struct function_search {
    Dwarf_Addr address;
    const char **name;
};

static int match_function(Dwarf_Die *function, void *argument) {
    const struct function_search *search = argument;
    if (libdw.dwarf_haspc(function, search->address) != 1) return DWARF_CB_OK;
    const char *name = libdw.dwarf_diename(function);
    if (name) *search->name = name;
    return DWARF_CB_ABORT;
}

static struct source_place resolve_call(struct image_address address) {
    struct source_place place = {};
    Dwfl_Module *module = address.path ? open_image(address.path) : NULL;
    if (!module) return place;
    Dwarf_Addr call = address.offset - 1, bias;
    place.function = libdw.dwfl_module_addrname(module, call);
    // Clang writes no .debug_aranges, on which libdw's own search by address relies.
    for (Dwarf_Die *unit = NULL; (unit = libdw.dwfl_module_nextcu(module, unit, &bias));) {
        if (libdw.dwarf_haspc(unit, call - bias) != 1) continue;
        Dwarf_Line *line = libdw.dwarf_getsrc_die(unit, call - bias);
        if (line && libdw.dwarf_lineno(line, &place.line) == 0)
            place.file = libdw.dwarf_linesrc(line, NULL, NULL);
        // C++ and the GNUstep ABI mangle their symbols; this has the name as it was written.
        if (!place.function || place.function[0] == '_')
            libdw.dwarf_getfuncs(unit, match_function,
                                 &(struct function_search){call - bias, &place.function}, 0);
        break;
    }
    return place;
}
#else
static struct source_place resolve_call(struct image_address) { return (struct source_place){}; }
#endif

// Without debug information, the GNUstep ABI's -[Person greet:] is _i_Person__greet_. Other names
// pass through, as does a category's method, whose parts cannot be told apart.
static void spell_function(const char *symbol, char *text, size_t capacity) {
    bool method = strncmp(symbol, "_i_", 3) == 0 || strncmp(symbol, "_c_", 3) == 0;
    const char *split = method && symbol[3] ? strstr(symbol + 4, "__") : NULL;
    if (!split) {
        snprintf(text, capacity, "%s", symbol);
        return;
    }
    int class_length = (int)(split - symbol - 3);
    snprintf(text, capacity, "%c[%.*s %s]", symbol[1] == 'i' ? '-' : '+', class_length, symbol + 3,
             split + 2);
    char *selector = strchr(text, ' ');
    if (!selector || symbol[strlen(symbol) - 1] != '_') return;
    for (char *colon = selector; (colon = strchr(colon, '_'));) *colon = ':';
}

void symbols_describe_call(struct image_address address, char *text, size_t capacity) {
    struct source_place place = resolve_call(address);
    char function[512] = "";
    if (place.function) spell_function(place.function, function, sizeof function);
    const char *joint = place.function ? " in " : "";
    if (place.file && place.line)
        snprintf(text, capacity, "%s:%d%s%s", basename(place.file), place.line, joint, function);
    else
        snprintf(text, capacity, "%s+%#zx%s%s", address.path ? basename(address.path) : "?",
                 (size_t)address.offset, joint, function);
}
