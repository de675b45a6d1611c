#include "executable.h"

#include "config.h"
#include "process.h"
#include "support.h"

#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

static void note_library(struct executable *executable, const char *name) {
    if (after_prefix(name, "libobjcore")) executable->abi = EXECUTABLE_ABI_APPLE;
    if (after_prefix(name, OBJCORE_GNUSTEP_SONAME)) executable->abi = EXECUTABLE_ABI_GNUSTEP;
}

static void read_dynamic_section(Elf *elf, Elf_Scn *section, size_t names,
                                 struct executable *executable) {
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Dyn entry;
    for (int i = 0; gelf_getdyn(data, i, &entry); i++) {
        if (entry.d_tag == DT_RPATH) executable->may_have_rpath = true;
        const char *name = entry.d_tag == DT_NEEDED ? elf_strptr(elf, names, entry.d_un.d_val) : "";
        if (name) note_library(executable, name);
    }
}

static const char *loader_of(Elf *elf) {
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
        if (segment.p_type != PT_INTERP) continue;
        Elf_Data *data =
            elf_getdata_rawchunk(elf, (int64_t)segment.p_offset, segment.p_filesz, ELF_T_BYTE);
        return data ? format("%.*s", (int)data->d_size, (const char *)data->d_buf) : NULL;
    }
    return NULL;
}

// The loader lists every library, one a line, without running the program.
static void ask_loader(const char *loader, const char *path, struct executable *executable) {
    char *lines = process_output(STRINGS(loader, "--list", path));
    for (const char *line; (line = strsep(&lines, "\n"));)
        note_library(executable, line + strspn(line, "\t"));
    executable->may_have_rpath = true; // in the library that needs the runtime
}

struct executable executable_read(const char *path) {
    struct executable executable = {};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return executable;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_DYNAMIC)
            read_dynamic_section(elf, section, header.sh_link, &executable);
    }
    const char *loader = executable.abi == EXECUTABLE_ABI_UNKNOWN ? loader_of(elf) : NULL;
    if (loader) ask_loader(loader, path, &executable);
    elf_end(elf);
    close(file);
    return executable;
}
