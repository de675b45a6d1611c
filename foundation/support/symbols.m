// Methods are local symbols, which dladdr cannot see, so names come from the image's symbol table
// on disk. Where that is stripped, the runtime's method lists still name the methods.
#import "support/symbols.h"
#import "support/support.h"

#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unwind.h>

typedef struct {
    uintptr_t address;
    const char *path; // empty for the program, NULL until found
    uintptr_t bias;
} Image;

typedef struct {
    NSString *name;
    uintptr_t start;
} Symbol;

typedef struct {
    const char *bytes;
    size_t size;
} MappedFile;

static int match_image(struct dl_phdr_info *info, size_t size, void *context) {
    Image *image = context;
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &info->dlpi_phdr[i];
        uintptr_t offset = image->address - info->dlpi_addr - segment->p_vaddr;
        if (segment->p_type != PT_LOAD || offset >= segment->p_memsz) continue;
        image->path = info->dlpi_name;
        image->bias = info->dlpi_addr;
        return 1;
    }
    return 0;
}

// The file may have been replaced since it was loaded, so nothing in it is trusted.
static const void *file_part(MappedFile file, size_t offset, size_t size) {
    return offset <= file.size && size <= file.size - offset ? file.bytes + offset : NULL;
}

static Symbol search_table(MappedFile file, const Elf64_Shdr *table, const Elf64_Shdr *strings,
                           Image image) {
    const Elf64_Sym *symbols = file_part(file, table->sh_offset, table->sh_size);
    const char *names = file_part(file, strings->sh_offset, strings->sh_size);
    for (size_t i = 0; symbols && names && i < table->sh_size / sizeof *symbols; i++) {
        const Elf64_Sym *symbol = &symbols[i];
        uintptr_t start = image.bias + symbol->st_value;
        if (ELF64_ST_TYPE(symbol->st_info) != STT_FUNC ||
            image.address - start >= symbol->st_size || symbol->st_name >= strings->sh_size)
            continue;
        int room = (int)MIN(strings->sh_size - symbol->st_name, 4096u);
        return (Symbol){[NSString stringWithFormat:@"%.*s", room, names + symbol->st_name], start};
    }
    return (Symbol){};
}

static Symbol search_file(MappedFile file, Image image) {
    Symbol found = {};
    const Elf64_Ehdr *header = file_part(file, 0, sizeof *header);
    if (!header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0) return found;
    const Elf64_Shdr *sections =
        file_part(file, header->e_shoff, header->e_shnum * sizeof *sections);
    for (size_t i = 0; sections && i < header->e_shnum && !found.name; i++) {
        const Elf64_Shdr *table = &sections[i];
        bool has_symbols = table->sh_type == SHT_SYMTAB || table->sh_type == SHT_DYNSYM;
        if (has_symbols && table->sh_link < header->e_shnum)
            found = search_table(file, table, &sections[table->sh_link], image);
    }
    return found;
}

static Symbol symbol_from_file(Image image) {
    Symbol found = {};
    int descriptor = open(*image.path ? image.path : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return found;
    struct stat status;
    size_t size = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (bytes == MAP_FAILED) return found;
    found = search_file((MappedFile){bytes, size}, image);
    munmap(bytes, size);
    return found;
}

static NSString *method_starting_at(Class cls, const void *start) {
    unsigned count;
    SCOPED_MEMORY Method *methods = class_copyMethodList(cls, &count);
    for (unsigned i = 0; i < count; i++) {
        if ((const void *)method_getImplementation(methods[i]) != start) continue;
        return
            [NSString stringWithFormat:@"%c[%s %s]", class_isMetaClass(cls) ? '+' : '-',
                                       class_getName(cls), sel_getName(method_getName(methods[i]))];
    }
    return nil;
}

static Symbol symbol_from_methods(uintptr_t return_address) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): stack addresses are kept as numbers
    void *start = _Unwind_FindEnclosingFunction((void *)return_address);
    unsigned count = 0;
    SCOPED_MEMORY Class *classes = start ? objc_copyClassList(&count) : NULL;
    NSString *name = nil;
    for (unsigned i = 0; i < count && !name; i++)
        name = method_starting_at(classes[i], start)
                   ?: method_starting_at(object_getClass(classes[i]), start);
    return (Symbol){name, (uintptr_t)start};
}

NSString *symbols_describe_frame(NSUInteger number, uintptr_t return_address) {
    // The call itself is just before the return address, which may be past its function's end.
    Image image = {.address = return_address - 1};
    dl_iterate_phdr(match_image, &image);
    const char *image_name = "???";
    Symbol symbol = {};
    if (image.path) {
        image_name = *image.path ? basename(image.path) : program_invocation_short_name;
        symbol = symbol_from_file(image);
    }
    if (!symbol.name) symbol = symbol_from_methods(return_address);
    if (!symbol.name) symbol = (Symbol){[NSString stringWithFormat:@"%s", image_name], image.bias};
    return [NSString stringWithFormat:@"%-3lu %-35s 0x%016lx %@ + %lu", number, image_name,
                                      return_address, symbol.name, return_address - symbol.start];
}
