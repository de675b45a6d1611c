// See rival.h. Other runtimes are known by their file names, which costs a launch next to nothing.
#include "loader/rival.h"
#include "abi.h"
#include "base/elf_image.h"
#include "base/fatal.h"

#include <objc/objc-abi.h>
#include <string.h>

#define CURE                                                                                       \
    "this process uses " ABI_NAME ". Rebuild it with the flags from pkg-config --cflags "          \
    "--libs " ABI_MODULE

struct search {
    const void *address;
    const char *library;
    struct elf_image found;
};

static int find_container(struct dl_phdr_info *info, size_t, void *context) {
    struct search *search = context;
    search->found = elf_image_from(info);
    return elf_contains(&search->found, search->address);
}

static int find_other_runtime(struct dl_phdr_info *info, size_t size, void *context) {
    static const char *const names[] = {"libobjc.so", "libobjcore.so", "libobjfwrt.so"};
    if (find_container(info, size, context)) return 0;
    const char *file_name = ((struct search *)context)->found.file_name;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strncmp(file_name, names[i], strlen(names[i])) == 0) return 1;
    return 0;
}

static int find_user(struct dl_phdr_info *info, size_t, void *context) {
    struct search *search = context;
    search->found = elf_image_from(info);
    const Elf64_Dyn *cursor = NULL;
    for (const char *needed; (needed = elf_next_needed(&search->found, &cursor));)
        if (strcmp(needed, search->library) == 0) return 1;
    return 0;
}

// The first image in the list that needs `library`, or else `fallback`.
static const char *user_of(const char *library, const char *fallback) {
    struct search search = {.library = library};
    return dl_iterate_phdr(find_user, &search) ? search.found.path : fallback;
}

void rival_refuse_other_runtime(void) {
    struct search other = {.address = (const void *)find_user};
    struct search own = other;
    if (!dl_iterate_phdr(find_other_runtime, &other)) return;
    dl_iterate_phdr(find_container, &own);
    fatal("two Objective-C runtimes are loaded: %s needs %s, and %s needs %s. Rebuild one of them, "
          "so that both have the flags from pkg-config --cflags --libs " ABI_MODULE
          ", or both those of the other runtime",
          user_of(other.found.file_name, "something"), other.found.path,
          user_of(own.found.file_name, "something"), own.found.path);
}

void rival_refuse_image(const void *record, const char *abi) {
    struct search search = {.address = record};
    fatal("%s was compiled for %s, but " CURE,
          dl_iterate_phdr(find_container, &search) ? search.found.path : "an image", abi);
}

// What GCC's ABI, gnustep-1.x and ObjFW's all call for each source file.
OBJC_VISIBLE void __objc_exec_class(void *module);

void __objc_exec_class(void *module) {
    rival_refuse_image(module, "an old Objective-C ABI (GCC's, gnustep-1.x or ObjFW's)");
}
