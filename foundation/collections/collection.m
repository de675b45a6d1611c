// Helpers that need no more of a collection than for-in and -addObject:.
#import "collections/collection.h"

NSArray *array_from_arguments(id first, va_list rest) {
    NSMutableArray *array = [NSMutableArray array];
    for (id object = first; object; object = va_arg(rest, id)) [array addObject:object];
    return array;
}

NSMutableArray *array_from_elements(id<NSFastEnumeration> collection, bool copies) {
    NSMutableArray *array = [NSMutableArray array];
    for (id object in collection) {
        SCOPED_OBJECT id copy = copies ? [object copyWithZone:NULL] : nil;
        [array addObject:copies ? copy : object];
    }
    return array;
}

void perform_on_elements(Call call, SEL selector, id argument) {
    require_argument(call, selector, "selector");
    for (id object in call.receiver) SEND(void, id)(object, selector, argument);
}

void require_objects(Call call, const id *objects, NSUInteger count) {
    if (count) require_argument(call, objects, "the list of objects");
    for (NSUInteger i = 0; i < count; i++)
        if (UNLIKELY(!objects[i]))
            raise_in(call, NSInvalidArgumentException,
                     @"attempt to insert nil object from objects[%lu]", i);
}

id initialize_by_adding(Call call, Class abstract, const id *objects, NSUInteger count) {
    require_objects(call, objects, count);
    NSMutableArray *collection = initialize_with_capacity(call.receiver, abstract, count);
    for (NSUInteger i = 0; i < count; i++) [collection addObject:objects[i]];
    return collection;
}
