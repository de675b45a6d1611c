// Describes classes from their live records. It realizes them, but sends no message, so that a
// class shows as initialized only if the program initialized it.
#include "inspect/layout.h"

#include "base/image_path.h"
#include "base/memory.h"
#include "block/block.h"
#include "heap/heap.h"
#include "inspect/classes.h"
#include "inspect/preload/preload.h"
#include "inspect/report.h"
#include "inspect/types.h"
#include "model/cache.h"
#include "model/class_table.h"
#include "model/overrides.h"
#include "model/selector.h"

#include <stdlib.h>
#include <string.h>

enum { TYPE_COLUMN_MAX = 40 }; // a longer type, as of C++, pushes only its own row out

static struct {
    char *path, *names;
    bool at_exit;
} request;

struct table {
    FILE *out;
    size_t end_bit; // of the rows so far
    int name_width, type_width;
};

static void measure_ivar(Class, Ivar ivar, size_t, void *context) {
    struct table *table = context;
    char type[256];
    types_spell(ivar->type, type, sizeof type);
    int name_width = ivar->name ? (int)strlen(ivar->name) : 0, type_width = (int)strlen(type);
    if (name_width > table->name_width) table->name_width = name_width;
    if (type_width > table->type_width && type_width <= TYPE_COLUMN_MAX)
        table->type_width = type_width;
}

static void print_gap(struct table *table, size_t end, const char *what) {
    size_t start = round_up(table->end_bit, 8) / 8;
    if (end <= start) return;
    fprintf(table->out, "  %6zu  %4zu  %s\n", start, end - start, what);
    table->end_bit = 8 * end;
}

// Returns the bytes that the ivar touches. A bit field's record gives the size of its whole type.
static size_t occupy(struct table *table, Ivar ivar, size_t offset) {
    size_t width = types_bit_width(ivar->type);
    bool shares_byte = width && table->end_bit / 8 == offset;
    size_t end_bit =
        (shares_byte ? table->end_bit : 8 * offset) + (width ? width : 8UL * ivar->size);
    if (end_bit > table->end_bit) table->end_bit = end_bit;
    return round_up(end_bit, 8) / 8 - offset;
}

static void print_ivar(Class owner, Ivar ivar, size_t offset, void *context) {
    static const char *const ownerships[] = {[OWNERSHIP_UNKNOWN] = "manual",
                                             [OWNERSHIP_STRONG] = "strong",
                                             [OWNERSHIP_WEAK] = "weak",
                                             [OWNERSHIP_UNRETAINED] = "unretained"};
    struct table *table = context;
    char type[256];
    types_spell(ivar->type, type, sizeof type);
    enum ownership ownership = classes_ownership(owner, ivar, offset);
    bool holds_objects = ownership == OWNERSHIP_STRONG || ownership == OWNERSHIP_WEAK ||
                         types_holds_objects(ivar->type);
    print_gap(table, offset, "(padding)");
    fprintf(table->out, "  %6zu  %4zu  %-*s  %-*s  %-10s  %s\n", offset,
            occupy(table, ivar, offset), table->name_width, ivar->name ? ivar->name : "",
            table->type_width, type, holds_objects ? ownerships[ownership] : "-",
            classes_name(owner));
}

static void print_ivars_and_sizes(FILE *out, Class cls) {
    struct table table = {out, 0, (int)strlen("ivar"), (int)strlen("type")};
    classes_each_ivar(cls, measure_ivar, &table);
    fprintf(out, "\n  offset  size  %-*s  %-*s  ownership   declared in\n", table.name_width,
            "ivar", table.type_width, "type");
    classes_each_ivar(cls, print_ivar, &table);

    const struct class_rw *rw = class_rw(cls);
    size_t alignment = rw->alignment > SLOT_ALIGNMENT ? rw->alignment : SLOT_ALIGNMENT;
    size_t instance = class_getInstanceSize(cls);
    size_t allocated = round_up(instance ? instance : 1, alignment);
    print_gap(&table, instance, "(padding, to a whole word)");
    print_gap(&table, allocated, "(padding, added by the allocator)");
    fprintf(
        out,
        "\n  unaligned size  %u\n  instance size   %zu (rounded up to 8: class_getInstanceSize)\n"
        "  allocated size  %zu (rounded up to %zu)\n",
        rw->instance_size, instance, allocated, alignment);
}

static void print_record(FILE *out, Class cls) {
    const struct class_rw *rw = class_rw(cls);
    size_t cached = 0;
    classes_lock();
    for (size_t position = 0; cache_next(cls, &position);) cached++;
    classes_unlock();
    fprintf(out, "\n  class record at %p\n", (void *)cls);
    fprintf(out, "    isa         %-14p  metaclass %s\n", (void *)class_meta(cls),
            classes_name(class_meta(cls)));
    fprintf(out, "    superclass  %-14p  %s\n", (void *)cls->superclass,
            cls->superclass ? classes_name(cls->superclass) : "none: a root class");
    fprintf(out, "    cache       %-14p  %zu cached\n", (void *)cls->cache, cached);
    fprintf(out,
            "    bits → rw   %-14p  class_rw_t: methods %zu, properties %zu, protocols %zu; %s\n",
            (void *)rw, span_total(rw->methods), span_total(rw->properties.spans),
            span_total(rw->protocols),
            class_flags(cls) & CLASS_INITIALIZED ? "initialized" : "not yet initialized");
    if (rw->ro)
        fprintf(out,
                "    rw → ro     %-14p  class_ro_t: instanceStart %u, instanceSize %u, ivars %zu\n",
                rw->ro, rw->ivars_start, rw->instance_size, span_total(rw->ivars.spans));
    else
        fputs("    rw → ro     none: the class was built at run time\n", out);
}

static void print_link(FILE *out, Class cls) {
    fprintf(out, "%s%s → ", classes_name(cls), classes_is_meta(cls) ? " (metaclass)" : "");
}

static void print_chains(FILE *out, Class cls) {
    fputs("\n  isa chain           instance → ", out);
    for (Class link = cls, last = Nil; link != last; last = link, link = class_meta(link))
        print_link(out, link);
    fputs("itself\n  superclass chain    ", out);
    for (Class link = cls; link; link = class_super(link)) print_link(out, link);
    fputs("nil\n  of the metaclass    ", out);
    for (Class link = class_meta(cls); link; link = class_super(link)) print_link(out, link);
    fputs("nil\n", out);
}

static void print_path(FILE *out, const char *name, bool has, const char *benefit) {
    fprintf(out, "    %-18s%s", name, has ? "yes  " : "no   ");
    if (has) fprintf(out, "%s\n", benefit);
}

static void print_group(FILE *out, const char *name, Class cls, unsigned group,
                        const char *benefit) {
    bool custom = class_rw(cls)->custom & group;
    print_path(out, name, !custom, benefit);
    if (!custom) return;
    struct culprit culprit = classes_culprit(cls, group);
    const char *owner = classes_name(culprit.owner);
    if (culprit.key)
        fprintf(out, "lost to %c[%s %s]\n", classes_is_meta(culprit.owner) ? '+' : '-', owner,
                culprit.key);
    else if (class_rw(culprit.owner)->vouched & group)
        fprintf(out, "lost when a method of %s was replaced\n", owner);
    else
        fprintf(out, "the root class %s does not have it\n", owner);
}

static void print_special_method(FILE *out, const char *name, Class cls, const char *key,
                                 const char *benefit) {
    Class owner = classes_definer(cls, key);
    print_path(out, name, !owner, benefit);
    if (owner) fprintf(out, "lost to -[%s %s]\n", classes_name(owner), key);
}

static void print_fast_paths(FILE *out, Class cls) {
    Class meta = class_meta(cls);
    fprintf(out, "\n  fast paths%s\n",
            class_flags(cls) & CLASS_INITIALIZED ? "" : ", once +initialize has finished");
    print_group(out, "alloc", meta, GROUP_AWZ, "objc_alloc sends no message");
    print_group(out, "init", cls, GROUP_INIT, "objc_alloc_init skips -init");
    print_group(out, "retain, release", cls, GROUP_RR, "counted without a message");
    print_group(out, "new, class, self", class_rw(cls)->custom & GROUP_CORE ? cls : meta,
                GROUP_CORE, "the objc_opt calls send no message");
    print_group(out, "dealloc", cls, GROUP_DEALLOC, "the last release skips -dealloc");
    print_special_method(out, "no constructor", cls, known_keys.cxx_construct,
                         "zeroed memory will do");
    print_special_method(out, "no destructor", cls, known_keys.cxx_destruct,
                         "no ivar needs releasing");

    const char *name, *raw = classes_raw_isa_reason(cls, &name);
    print_path(out, "packed isa", !raw, "the retain count is in the isa");
    if (raw) fprintf(out, "%.*s%s\n", (int)strcspn(raw, "{"), raw, name);
}

static void print_class(FILE *out, Class cls) {
    class_realized(cls);
    fprintf(out, "%s%s", ftell(out) ? "\n" : "", classes_name(cls));
    if (cls->superclass) fprintf(out, " : %s", classes_name(cls->superclass));
    fputc('\n', out);
    print_ivars_and_sizes(out, cls);
    print_record(out, cls);
    print_chains(out, cls);
    print_fast_paths(out, cls);
}

static int by_name(const void *left, const void *right) {
    return strcmp(class_getName(*(const Class *)left), class_getName(*(const Class *)right));
}

static void print_programs_classes(FILE *out) {
    size_t count;
    classes_lock();
    Class *classes = class_table_copy(&count);
    classes_unlock();
    qsort(classes, count, sizeof(Class), by_name);
    for (size_t i = 0; i < count; i++) {
        bool is_built = !image_path(classes[i]) && class_getName(classes[i])[0] != '_' &&
                        classes[i] != block_base_class;
        if (is_built || classes_is_users(classes[i])) print_class(out, classes[i]);
    }
    if (!ftell(out)) fputs("The program defines no classes. Name a library's with --class.\n", out);
    free(classes);
}

static int write_report(void) {
    FILE *out = report_begin(request.path);
    if (!*request.names) print_programs_classes(out);
    for (char *rest = request.names; *rest;) {
        const char *name = strsep(&rest, "\n"); // each name ends in one
        Class cls = class_table_find(name);
        if (cls) {
            print_class(out, cls);
            continue;
        }
        fclose(out);
        out = report_begin(request.path);
        fprintf(out, "the program has no class named '%s'%s", name,
                request.at_exit ? "" : " (for one that main makes or loads, add --at-exit)");
        report_end(out, VERDICT_ERROR);
        return 0;
    }
    report_end(out, VERDICT_CLEAN);
    return 0;
}

void layout_start(void) {
    request.path = report_take_setting(LAYOUT_FILE_VARIABLE);
    request.names = report_take_setting(LAYOUT_CLASSES_VARIABLE);
    if (!request.path || !request.names || !&objcore_preload) return;
    request.at_exit = secure_getenv(LAYOUT_AT_EXIT_VARIABLE);
    fclose(report_begin(request.path));
    if (!request.at_exit) objcore_preload.instead_of_main = write_report;
}

void layout_at_exit(void) {
    if (request.at_exit) write_report();
}
