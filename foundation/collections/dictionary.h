// The concrete dictionaries.
#pragma once

#import "collections/table.h"

@interface __NSDictionaryI : NSDictionary {
  @package
    Table _table;
}
@end

@interface __NSDictionaryM : NSMutableDictionary {
  @package
    Table _table;
}
@end

DECLARE_CLASS(NSMutableDictionary);
DECLARE_CLASS(__NSDictionary0);
DECLARE_CLASS(__NSDictionaryI);
DECLARE_CLASS(__NSDictionaryM);

// The table of a concrete dictionary; NULL for anything else.
static inline Table *dictionary_table(id object) {
    Class cls = stored_class(object);
    if (cls == CLASS(__NSDictionaryI)) return &((__NSDictionaryI *)object)->_table;
    return cls == CLASS(__NSDictionaryM) ? &((__NSDictionaryM *)object)->_table : NULL;
}

// The objects that +[NSDictionary alloc] and +[NSMutableDictionary alloc] return.
extern StaticObject dictionary_placeholders[2];
