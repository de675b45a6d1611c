#include "model/overrides.h"

#include "base/address_map.h"
#include "base/fatal.h"
#include "base/hooks.h"
#include "base/options.h"
#include "model/members.h"
#include "model/selector.h"

// Each class that vouches for anything. There are few.
static struct address_map *vouchers;

unsigned overrides_group_of(const char *key) {
#define KNOWN_GROUP(field, name, group) [offsetof(struct known_keys, field)] = (group),
    static const uint8_t groups[sizeof known_keys] = {KNOWN_SELECTORS(KNOWN_GROUP)};
    return selector_key_is_known(key) ? groups[key - (const char *)&known_keys] : 0;
}

void overrides_vouch(Class cls, struct class_rw *rw, unsigned groups) {
    if (!groups) return;
    rw->vouched |= groups;
    rw->overridden &= ~groups;
    address_map_set(&vouchers, cls, true);
}

void overrides_forget(Class cls) { address_map_set(&vouchers, cls, 0); }

static void print_custom(const struct class_rw *rw, unsigned groups) {
    const char *meta = rw->own_flags & CLASS_META ? " (meta)" : "";
    const struct {
        bool wanted;
        unsigned group;
        const char *name;
    } kinds[] = {{options.print_custom_awz && *meta, GROUP_AWZ, "AWZ"},
                 {options.print_custom_rr, GROUP_RR, "RR"},
                 {options.print_custom_core, GROUP_CORE, "Core"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].wanted && groups & kinds[i].group)
            warn("CUSTOM %s: %s%s%s", kinds[i].name, rw->name, meta,
                 rw->overridden & kinds[i].group ? "" : " (inherited)");
}

void overrides_inherit(Class cls) {
    struct class_rw *rw = class_rw(cls);
    unsigned above = cls->superclass ? class_rw(cls->superclass)->custom : ALL_GROUPS;
    unsigned custom =
        hooks.custom_groups ? hooks.custom_groups(cls) : (above & ~rw->vouched) | rw->overridden;
    if (custom & ~rw->custom) print_custom(rw, custom & ~rw->custom);
    rw->custom = custom;
}

// Any other class that has a method of the group is marked already.
void overrides_note_swizzle(Method method) {
    const char *key = selector_key(method->name);
    unsigned group = overrides_group_of(key);
    for (struct address_map_cursor each = {}; group && address_map_next(vouchers, &each);) {
        struct class_rw *rw = class_rw(each.key);
        if (members_own_method(rw, key) != method || rw->overridden & group) continue;
        rw->overridden |= group;
        class_refresh_descendants(each.key);
    }
}
