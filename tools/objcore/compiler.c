#include "compiler.h"

#include "archive.h"
#include "config.h"
#include "process.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wordexp.h>

enum { OLDEST_CLANG = 14, NEWEST_CLANG = 60 };

// Starting clang takes longer than the rest of this command, so the path is asked first.
static long version_of_clang(const char *path) {
    const char *real = realpath(path, NULL);
    const char *version = real ? after_prefix(real, "/usr/lib/llvm-") : NULL;
    if (!version) version = process_output(STRINGS(path, "-dumpversion"));
    return version ? strtol(version, NULL, 10) : 0;
}

static const char *newest_clang(void) {
    const char *plain = process_find("clang");
    for (int version = NEWEST_CLANG; version >= OLDEST_CLANG; version--) {
        const char *numbered = process_find(format("clang-%d", version));
        if (numbered) return plain && version_of_clang(plain) > version ? plain : numbered;
    }
    return plain;
}

struct strings compiler_find(void) {
    struct strings command = {};
    const char *chosen = setting("OBJC");
    wordexp_t words;
    if (!chosen) {
        const char *clang = newest_clang();
        if (clang) strings_add(&command, clang);
    } else if (access(chosen, X_OK) != 0 && wordexp(chosen, &words, WRDE_NOCMD) == 0) {
        strings_add_all(&command, (const char *const *)words.we_wordv);
    } else {
        strings_add(&command, chosen);
    }
    return command;
}

struct strings compiler_require(void) {
    struct strings command = compiler_find();
    if (!command.count)
        fail("no clang on PATH; install one (apt-get install clang-19) or name it in OBJC");
    return command;
}

const char *compiler_base_folder(void) {
    const char *chosen = setting("OBJCORE_GNUSTEP_PREFIX");
    if (chosen) return chosen;
    if (setting("XDG_DATA_HOME")) return format("%s/objcore/gnustep", setting("XDG_DATA_HOME"));
    return format("%s/.local/share/objcore/gnustep", setting("HOME") ? setting("HOME") : "");
}

// `objcore build-base` leaves its flags in two response files, and writes link.rsp last.
bool compiler_base_is_built(void) {
    return access(format("%s/link.rsp", compiler_base_folder()), R_OK) == 0;
}

bool compiler_option_has_value(const char *option) {
    return is_one_of(option, STRINGS("-o", "-x", "-I", "-D", "-U", "-L", "-l", "-B", "-T", "-u",
                                     "-z", "-e", "-include", "-imacros", "-isystem", "-iquote",
                                     "-idirafter", "-isysroot", "--sysroot", "-target", "-MF",
                                     "-MT", "-MQ", "-MJ", "-Xlinker", "-Xclang", "-Xassembler",
                                     "-Xpreprocessor", "-mllvm", "-rpath", "-framework"));
}

// What the user's arguments ask of clang.
struct request {
    struct strings arguments; // less those that are ours
    bool gnustep, has_link_input, stops_early, is_static, picks_linker;
};

static bool picks_linker(const char *argument) {
    return after_prefix(argument, "-fuse-ld=") || after_prefix(argument, "--ld-path=") ||
           after_prefix(argument, "--target") || after_prefix(argument, "-B") ||
           strcmp(argument, "-target") == 0;
}

// These come from build commands written for a Mac, and ask for what happens here anyway.
static size_t count_needless(const char *const *next) {
    if (is_one_of(*next, STRINGS("-Wl,-ObjC", "-lobjc"))) return 1;
    return strcmp(*next, "-framework") == 0 && next[1] && strcmp(next[1], "Foundation") == 0 ? 2
                                                                                             : 0;
}

// A header, known by the last -x or else by its suffix, is precompiled and never linked.
static bool is_linked(const char *argument, const char *language) {
    if (argument[0] == '-' && argument[1]) return after_prefix(argument, "-l");
    return strcmp(language, "none") == 0 ? !has_suffix(argument, ".h")
                                         : !has_suffix(language, "-header");
}

static struct request read_request(const char *const *next) {
    struct request request = {};
    const char *language = "none";
    while (*next) {
        size_t needless = count_needless(next);
        next += needless;
        if (needless) continue;
        const char *argument = *next++;
        if (strcmp(argument, "--gnustep") == 0) {
            request.gnustep = true;
            continue;
        }
        strings_add(&request.arguments, argument);
        if (after_prefix(argument, "-x")) language = argument[2] || !*next ? argument + 2 : *next;
        request.has_link_input |= is_linked(argument, language);
        request.stops_early |=
            is_one_of(argument, STRINGS("-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "-r"));
        request.is_static |= is_one_of(argument, STRINGS("-static", "--static", "-static-pie"));
        request.picks_linker |= picks_linker(argument);
        if (compiler_option_has_value(argument) && *next) strings_add(&request.arguments, *next++);
    }
    return request;
}

static const char *base_response_file(const char *name) {
    const char *folder = compiler_base_folder();
    if (!compiler_base_is_built())
        fail("GNUstep Base is not built yet in %s: run objcore build-base", folder);
    return format("@%s/%s", folder, name);
}

static void add_compile_flags(struct strings *command, const struct request *request) {
    static const char *const apple[] = {OBJCORE_APPLE_FLAGS NULL};
    if (!request->gnustep) strings_add_all(command, apple);
    strings_add(command, "--start-no-unused-arguments");
    if (request->gnustep) {
        strings_add(command, base_response_file("compile.rsp"));
    } else {
        strings_add(command, format("-I%s", prefix_path("include/objcore/foundation")));
        strings_add(command, format("-I%s", prefix_path("include/objcore")));
    }
    strings_add_all(command, STRINGS("-fobjc-arc", "-fno-plt", "--end-no-unused-arguments"));
}

static void add_apple_link_flags(struct strings *command, const struct request *request) {
    static const char *const foundation_libraries[] = {OBJCORE_FOUNDATION_LIBRARIES NULL};
    const char *folder = prefix_path("lib");
    strings_add_all(command, STRINGS(format("-L%s", folder), "-lobjcore-start"));
    if (access(prefix_path("lib/libobjcore-near.a"), F_OK) == 0)
        strings_add(command, "-lobjcore-near");
    if (access(prefix_path("lib/libobjcore-foundation.so"), F_OK) == 0)
        strings_add(command, "-lobjcore-foundation");
    strings_add(command, "-lobjcore");
    if (request->is_static)
        strings_add_all(command, foundation_libraries);
    else
        strings_add_all(command, STRINGS("-Xlinker", "-rpath", "-Xlinker", folder));
    // Metadata is mostly pointers, and packing their relocations shortens the launch.
    if (OBJCORE_HAVE_RELR && !request->picks_linker)
        strings_add(command, "-Wl,-z,pack-relative-relocs");
}

static void add_link_flags(struct strings *command, const struct request *request) {
    if (request->gnustep)
        strings_add(command, base_response_file("link.rsp"));
    else
        add_apple_link_flags(command, request);
    strings_add_all(command,
                    STRINGS("-Wl,--push-state,--as-needed", "-lstdc++", "-lm", "-Wl,--pop-state"));
}

struct strings compiler_command(const char *const *arguments) {
    struct strings command = compiler_require();
    struct request request = read_request(arguments);
    add_compile_flags(&command, &request);
    if (request.stops_early || !request.has_link_input) {
        strings_add_all(&command, request.arguments.items);
    } else {
        archive_add_link_arguments(&command, &request.arguments, request.is_static);
        add_link_flags(&command, &request);
    }
    return command;
}
