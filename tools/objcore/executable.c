#include "executable.h"

#include "config.h"

#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

static void read_dynamic_section(Elf *elf, Elf_Scn *section, size_t names,
                                 struct executable *executable) {
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Dyn entry;
    for (int i = 0; gelf_getdyn(data, i, &entry); i++) {
        if (entry.d_tag == DT_RPATH) executable->has_rpath = true;
        const char *name = entry.d_tag == DT_NEEDED ? elf_strptr(elf, names, entry.d_un.d_val) : "";
        if (!name) continue;
        if (after_prefix(name, "libobjcore")) executable->abi = PROGRAM_ABI_APPLE;
        if (strcmp(name, OBJCORE_GNUSTEP_SONAME) == 0) executable->abi = PROGRAM_ABI_GNUSTEP;
    }
}

struct executable executable_read(const char *path) {
    struct executable executable = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return executable;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_DYNAMIC)
            read_dynamic_section(elf, section, header.sh_link, &executable);
    }
    elf_end(elf);
    close(file);
    return executable;
}
