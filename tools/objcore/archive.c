#include "archive.h"

#include "compiler.h"

#include <ar.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// Section names are plain text in objects and in bitcode alike. A thin archive holds no members,
// only their symbols, so it gives away its classes and not its categories.
static bool holds_objective_c(const char *bytes, size_t size) {
    static const char *const marks[] = {"objc_classlist", "objc_catlist", "__objc_classes",
                                        "__objc_cats", "OBJC_CLASS_"};
    if (memcmp(bytes, ARMAG, SARMAG) != 0 && memcmp(bytes, "!<thin>\n", SARMAG) != 0) return false;
    for (size_t i = 0; i < COUNT(marks); i++)
        if (memmem(bytes, size, marks[i], strlen(marks[i]))) return true;
    return false;
}

static bool is_objective_c_archive(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size < SARMAG)
        return false;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    char *bytes = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (bytes == MAP_FAILED) return false;
    bool found = holds_objective_c(bytes, status.st_size);
    munmap(bytes, status.st_size);
    return found;
}

// The value of a one-letter option, written either joined or as the next argument.
static const char *option_value(const char *const *argument, const char *option) {
    const char *rest = after_prefix(*argument, option);
    return rest && !*rest ? argument[1] : rest;
}

// The archive that -lNAME picks from the -L folders, or null.
static const char *find_archive(const char *name, const struct strings *arguments, bool is_static) {
    for (size_t i = 0; i < arguments->count; i++) {
        const char *folder = option_value(&arguments->items[i], "-L");
        if (!folder) continue;
        if (!is_static && access(format("%s/lib%s.so", folder, name), F_OK) == 0) return NULL;
        const char *path =
            name[0] == ':' ? format("%s/%s", folder, name + 1) : format("%s/lib%s.a", folder, name);
        if (access(path, F_OK) == 0) return path;
    }
    return NULL;
}

// Notes the options that change how the libraries after them are linked.
static void follow_linker_state(const char *argument, bool *is_static, bool *is_whole) {
    if (strstr(argument, "-Bstatic")) *is_static = true;
    if (strstr(argument, "-Bdynamic")) *is_static = false;
    if (strstr(argument, "-whole-archive")) *is_whole = !strstr(argument, "-no-whole-archive");
}

void archive_add_link_arguments(struct strings *command, const struct strings *arguments,
                                bool is_static) {
    struct strings taken = {}; // taking an archive whole twice would define everything twice
    strings_add(&taken, "");
    bool is_whole = false;
    for (const char **next = arguments->items; *next;) {
        const char *library = option_value(next, "-l");
        const char *path = library ? find_archive(library, arguments, is_static) : *next;
        if (path) path = realpath(path, NULL);
        bool wrap = path && !is_one_of(path, taken.items) && is_objective_c_archive(path);
        if (wrap) strings_add(&taken, path);
        wrap &= !is_whole;

        if (wrap) strings_add(command, "-Wl,--whole-archive");
        for (int left = compiler_option_has_value(*next) ? 2 : 1; left && *next; left--) {
            follow_linker_state(*next, &is_static, &is_whole);
            strings_add(command, *next++);
        }
        if (wrap) strings_add(command, "-Wl,--no-whole-archive");
    }
}
