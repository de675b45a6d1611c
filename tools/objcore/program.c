#include "program.h"

#include "compiler.h"
#include "config.h"
#include "executable.h"
#include "process.h"
#include "temporary.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Consumes one of the subcommand's own options, if that is what comes next.
static bool take_option(char ***next, const struct program_option *option) {
    for (; option && option->name; option++) {
        const char *rest = after_prefix(**next, option->name);
        bool may_join = strlen(option->name) == 2;
        if (!rest || (*rest && (option->flag || (*rest != '=' && !may_join)))) continue;
        ++*next;
        if (option->flag) return *option->flag = true;
        const char *value = *rest ? rest + (*rest == '=') : *(*next)++;
        if (!value) fail("%s needs a value", option->name);
        if (option->values)
            strings_add(option->values, value);
        else
            *option->value = value;
        return true;
    }
    return false;
}

static bool is_for_the_compiler(const char *file) {
    const char *dot = strrchr(file, '.');
    return strcmp(file, "-") == 0 || file[0] == '@' ||
           (dot && is_one_of(dot, STRINGS(".m", ".mm", ".M", ".c", ".cc", ".cpp", ".cxx", ".C",
                                          ".s", ".S", ".o", ".a", ".so", ".ll", ".bc")));
}

static bool is_runnable(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

// A source after a program is an argument that lacks its "--"; after anything else it is a source.
static bool names_sources(const struct program *program) {
    const char *first = program->files.items[0];
    if (is_for_the_compiler(first) || is_one_of("-x", program->clang_arguments.items)) return true;
    if (is_runnable(first) || process_find(first)) return false;
    for (size_t i = 1; i < program->files.count; i++)
        if (is_for_the_compiler(program->files.items[i])) return true;
    return false;
}

struct program program_parse(char **next, const struct program_option *options) {
    struct program program = {};
    while (*next && strcmp(*next, "--") != 0) {
        if (take_option(&next, options)) continue;
        const char *argument = *next++;
        if (strcmp(argument, "-o") == 0)
            fail("-o has no use here; objcore cc keeps what it builds");
        // A header, as from *.[hm], is compiled by the sources that include it.
        if (argument[0] != '-' && has_suffix(argument, ".h") && access(argument, R_OK) == 0)
            continue;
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
    program.is_source = names_sources(&program);
    return program;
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
    struct strings arguments = {};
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
    if (access(path, F_OK) != 0) fail("cannot read %s: %m", name);
    if (!is_runnable(path)) fail("%s is neither a source file nor a program", name);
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

// LD_PRELOAD is split at spaces, so a folder that has one goes by our descriptor for it.
void program_preload(struct program *program, const char *library) {
    if (strchr(library, ' ')) {
        const char *name = basename(library);
        int folder = open(format("%.*s", (int)(name - library), library), O_PATH | O_CLOEXEC);
        if (folder < 0) fail("this installation lacks %s", library);
        library = format("/proc/%d/fd/%d/%s", getpid(), folder, name);
    }
    prepend_path(program, "LD_PRELOAD", library);
}

// LD_LIBRARY_PATH outranks a program's DT_RUNPATH, and only LD_PRELOAD outranks its DT_RPATH.
static void select_variant(struct program *program, enum variant variant,
                           struct executable executable) {
    bool gnustep = executable.abi == EXECUTABLE_ABI_GNUSTEP;
    if (variant == VARIANT_NORMAL && !gnustep) return;
    static const char *const folders[] = {[VARIANT_NORMAL] = "lib/objcore/gnustep",
                                          [VARIANT_INSPECT] = "lib/objcore/inspect",
                                          [VARIANT_DEBUG] = "lib/objcore/debug"};
    const char *folder = prefix_path(folders[variant]);
    const char *soname = gnustep ? OBJCORE_GNUSTEP_SONAME : OBJCORE_APPLE_SONAME;
    const char *library = format("%s/%s", folder, soname);
    if (access(library, R_OK) != 0) fail("this installation lacks %s", library);
    if (strpbrk(folder, ":;")) fail("the loader cannot search %s: it has a ':' or a ';'", folder);
    prepend_path(program, "LD_LIBRARY_PATH", folder);
    if (executable.may_have_rpath) program_preload(program, library);
}

void program_prepare(struct program *program, enum variant variant) {
    program->path = program->is_source ? build(program) : locate(program);
    struct executable executable = executable_read(program->path);
    if (variant != VARIANT_NORMAL && executable.abi == EXECUTABLE_ABI_UNKNOWN)
        fail("%s is not linked with objcore's shared library", program->files.items[0]);
    select_variant(program, variant, executable);
}

int program_run(const struct program *program) {
    for (size_t i = 0; i < program->environment.count; i++)
        putenv((char *)program->environment.items[i]);
    struct strings command = {};
    strings_add(&command, program->path);
    strings_add_all(&command, (const char *const *)program->arguments);
    return process_run(command.items);
}
