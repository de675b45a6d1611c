#include "program.h"

#include "compiler.h"
#include "config.h"
#include "executable.h"
#include "process.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Consumes one of the subcommand's own options, if that is what comes next.
static bool take_option(char ***next, const struct program_option *option) {
    for (; option && option->name; option++) {
        const char *rest = after_prefix(**next, option->name);
        if (!rest || (*rest && (*rest != '=' || option->flag))) continue;
        ++*next;
        if (option->flag) return *option->flag = true;
        const char *value = *rest ? rest + 1 : *(*next)++;
        if (!value) fail("%s needs a value", option->name);
        if (option->values)
            strings_add(option->values, value);
        else
            *option->value = value;
        return true;
    }
    return false;
}

struct program program_parse(char **next, const struct program_option *options) {
    struct program program = {0};
    while (*next && strcmp(*next, "--") != 0) {
        if (take_option(&next, options)) continue;
        const char *argument = *next++;
        strings_add(&program.clang_arguments, argument);
        if (argument[0] != '-' || !argument[1]) {
            strings_add(&program.files, argument);
        } else if (compiler_option_has_value(argument)) {
            if (!*next) fail("%s needs a value", argument);
            strings_add(&program.clang_arguments, *next++);
        }
    }
    if (!program.files.count) fail("no source file or program given");
    program.arguments = *next ? next + 1 : next;
    return program;
}

static bool is_for_the_compiler(const char *file) {
    const char *dot = strrchr(file, '.');
    return strcmp(file, "-") == 0 || file[0] == '@' ||
           (dot && is_one_of(dot, STRINGS(".m", ".mm", ".M", ".c", ".cc", ".cpp", ".cxx", ".C",
                                          ".s", ".S", ".o", ".a", ".so", ".ll", ".bc")));
}

static const char *build(const struct program *program) {
    for (size_t i = 0; i < program->files.count; i++) {
        const char *file = program->files.items[i];
        if (file[0] != '-' && file[0] != '@' && access(file, R_OK) != 0)
            fail("cannot read %s: %m%s", file,
                 i && !is_for_the_compiler(file) ? " (the program's arguments go after --)" : "");
    }
    char *name = format("%s", basename(program->files.items[0]));
    char *dot = strrchr(name, '.');
    if (dot && dot != name) *dot = '\0';
    const char *path = temporary_path(name);

    // -rdynamic lets a backtrace name the program's own functions.
    struct strings arguments = {0};
    strings_add_all(&arguments, STRINGS("-g", "-rdynamic"));
    strings_add_all(&arguments, program->clang_arguments.items);
    strings_add_all(&arguments, STRINGS("-o", path));
    if (process_run(compiler_command(arguments.items).items) != 0) exit(STATUS_TROUBLE);
    return path;
}

static const char *locate(const struct program *program) {
    const char *name = program->files.items[0];
    for (size_t i = 0; i < program->clang_arguments.count; i++) {
        const char *argument = program->clang_arguments.items[i];
        if (argument != name && strcmp(argument, "--gnustep") != 0)
            fail("unexpected '%s' with the program %s (its arguments go after --)", argument, name);
    }
    const char *path = strchr(name, '/') ? name : format("./%s", name);
    const char *on_path = path != name && access(path, F_OK) != 0 ? process_find(name) : NULL;
    if (on_path) return on_path;
    struct stat status;
    if (stat(path, &status) != 0) fail("cannot read %s: %m", name);
    if (!S_ISREG(status.st_mode) || access(path, X_OK) != 0)
        fail("%s is neither a source file nor a program", name);
    return path;
}

// The setting is a list of paths, and may have been added to already.
static void prepend_path(struct program *program, const char *name, const char *path) {
    const char *old = setting(name), *prefix = format("%s=", name);
    size_t i = 0;
    while (i < program->environment.count && !after_prefix(program->environment.items[i], prefix))
        i++;
    if (i < program->environment.count)
        old = after_prefix(program->environment.items[i], prefix);
    else
        strings_add(&program->environment, "");
    program->environment.items[i] =
        format("%s%s%s%s", prefix, path, old ? ":" : "", old ? old : "");
}

// LD_PRELOAD is split at spaces, so it gets a link in the temporary folder.
void program_preload(struct program *program, const char *library) {
    const char *link = temporary_path(basename(library));
    if (symlink(library, link) != 0) fail("cannot make %s: %m", link);
    prepend_path(program, "LD_PRELOAD", link);
}

// LD_LIBRARY_PATH outranks a program's DT_RUNPATH, and only LD_PRELOAD outranks its DT_RPATH.
static void select_variant(struct program *program, enum variant variant, bool has_rpath) {
    bool gnustep = program->abi == PROGRAM_ABI_GNUSTEP;
    if (variant == VARIANT_NORMAL && !gnustep) return;
    static const char *const folders[] = {[VARIANT_NORMAL] = "lib/objcore/gnustep",
                                          [VARIANT_INSPECT] = "lib/objcore/inspect",
                                          [VARIANT_DEBUG] = "lib/objcore/debug"};
    const char *folder = prefix_path(folders[variant]);
    const char *soname = gnustep ? OBJCORE_GNUSTEP_SONAME : OBJCORE_APPLE_SONAME;
    program->library = format("%s/%s", folder, soname);
    if (access(program->library, R_OK) != 0) fail("this installation lacks %s", program->library);
    if (strpbrk(folder, ":;")) fail("the loader cannot search %s: it has a ':' or a ';'", folder);
    prepend_path(program, "LD_LIBRARY_PATH", folder);
    if (has_rpath) program_preload(program, program->library);
}

void program_prepare(struct program *program, enum variant variant) {
    bool is_source = is_for_the_compiler(program->files.items[0]) ||
                     is_one_of("-x", program->clang_arguments.items);
    program->path = is_source ? build(program) : locate(program);
    struct executable executable = executable_read(program->path);
    program->abi = executable.abi;
    if (variant != VARIANT_NORMAL && program->abi == PROGRAM_ABI_UNKNOWN)
        fail("%s is not linked with objcore's shared library", program->files.items[0]);
    select_variant(program, variant, executable.has_rpath);
}

int program_run(const struct program *program) {
    for (size_t i = 0; i < program->environment.count; i++)
        putenv((char *)program->environment.items[i]);
    struct strings command = {0};
    strings_add(&command, program->path);
    strings_add_all(&command, (const char *const *)program->arguments);
    return process_run(command.items);
}
