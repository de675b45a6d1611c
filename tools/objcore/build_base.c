// objcore build-base: runs the script that does the work, with this prefix and compiler.
#include "command.h"
#include "compiler.h"

#include <stdlib.h>
#include <unistd.h>

static int run_build_base(char **arguments) {
    const char *modules = prefix_path("lib/pkgconfig"), *others = setting("PKG_CONFIG_PATH");
    setenv("PKG_CONFIG_PATH", others ? format("%s:%s", modules, others) : modules, 1);
    setenv("OBJCORE_GNUSTEP_PREFIX", compiler_base_folder(), 1);
    if (!setting("OBJC")) setenv("OBJC", compiler_require().items[0], 1);

    struct strings command = {};
    strings_add(&command, prefix_path("libexec/objcore/build-base"));
    strings_add_all(&command, (const char *const *)arguments);
    execv(command.items[0], (char *const *)command.items);
    fail("cannot run %s: %m", command.items[0]);
}

const struct command build_base_command = {
    .name = "build-base",
    .usage = "",
    .summary = "Build GNUstep Base on objcore, for --gnustep",
    .details = "Builds Debian's gnustep-base source package, with ARC and blocks, into\n"
               "$OBJCORE_GNUSTEP_PREFIX (by default ~/.local/share/objcore/gnustep).\n",
    .run = run_build_base,
};
