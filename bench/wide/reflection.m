// Reflection, as key-value coding, serializers and bridges to other languages use it.
#import "made.h"

static const char **make_names(const char *prefix, long count) {
    const char **names = calloc(count, sizeof *names);
    for (long i = 0; i < count; i++) names[i] = numbered(prefix, i);
    return names;
}

static SEL *make_selectors(long count) {
    SEL *selectors = calloc(count, sizeof *selectors);
    for (long i = 0; i < count; i++) selectors[i] = sel_registerName(numbered("method", i));
    return selectors;
}

CASE(new_selector, "ns", 10000) {
    const char **names = make_names("method", size);
    return TIME_EACH(size, CHECK(sel_registerName(names[i])));
}

CASE(selector_by_name, "ns", 1000) {
    const char **names = make_names("method", size);
    SEL *selectors = make_selectors(size);
    return TIME_EACH(LOOK_UPS, CHECK(sel_registerName(names[i]) == selectors[i]));
}

static void *make_class_with_methods(SEL *selectors, long count) {
    __unsafe_unretained Class cls = (__bridge Class)make_class(0);
    for (long i = 0; i < count; i++) class_addMethod(cls, selectors[i], (IMP)one, "q16@0:8");
    return (__bridge void *)cls;
}

// The class has had no message.
CASE(method_by_selector, "ns", 20) {
    SEL *selectors = make_selectors(size);
    __unsafe_unretained Class cls = (__bridge Class)make_class_with_methods(selectors, size);
    return TIME_EACH(LOOK_UPS / 4, CHECK(class_getInstanceMethod(cls, selectors[i])));
}

CASE(list_methods, "ns", 20) {
    __unsafe_unretained Class cls =
        (__bridge Class)make_class_with_methods(make_selectors(size), size);
    double start = now_ns();
    for (long done = 0; done < LOOK_UPS; done += size) {
        unsigned count;
        Method *methods = class_copyMethodList(cls, &count);
        CHECK(count == size + 1);
        for (unsigned i = 0; i < count; i++) CHECK(sel_getName(method_getName(methods[i])));
        free(methods);
    }
    return (now_ns() - start) / LOOK_UPS;
}

// As a test runner finds the subclasses of a class.
CASE(list_classes, "ns", 5000) {
    make_classes(size);
    __unsafe_unretained Class item = [Item class];
    double start = now_ns();
    for (long done = 0; done < LOOK_UPS; done += size) {
        unsigned count, found = 0;
        __unsafe_unretained Class *classes = objc_copyClassList(&count);
        for (unsigned i = 0; i < count; i++) found += class_getSuperclass(classes[i]) == item;
        CHECK(found >= size);
        free(classes);
    }
    return (now_ns() - start) / LOOK_UPS;
}

// In microseconds, for a method that `size` classes in use inherit.
CASE(add_inherited_method, "us", 5000) {
    enum { METHODS = 50 };
    __strong id *objects = make_classes(size);
    SEL *selectors = make_selectors(METHODS);
    double start = now_ns();
    for (long i = 0; i < METHODS; i++) {
        CHECK(class_addMethod([Item class], selectors[i], (IMP)two, "q16@0:8"));
        CHECK(SEND(objects[i], selectors[i]) == 2);
    }
    return (now_ns() - start) / METHODS / 1000;
}

#if !defined(PEER_OBJFW) // which has none of these calls

CASE(protocol_by_name, "ns", 200) {
    const char **names = make_names("Made", size);
    for (long i = 0; i < size; i++) objc_registerProtocol(objc_allocateProtocol(names[i]));
    return TIME_EACH(LOOK_UPS, CHECK(objc_getProtocol(names[i])));
}

// An ivar and a property of each name.
static void *make_record_class(const char **names, long count) {
    __unsafe_unretained Class cls = objc_allocateClassPair([Item class], "Record", 0);
    for (long i = 0; i < count; i++) {
        objc_property_attribute_t attributes[] = {{"T", "@"}, {"V", names[i]}};
        CHECK(class_addIvar(cls, names[i], sizeof(id), 3, "@"));
        CHECK(class_addProperty(cls, names[i], attributes, 2));
    }
    objc_registerClassPair(cls);
    return (__bridge void *)cls;
}

// For each field of a class that is built and then disposed of.
CASE(build_record, "ns", 20) {
    enum { FIELDS = 20000 };
    const char **names = make_names("field", size);
    double start = now_ns();
    for (long done = 0; done < FIELDS; done += size)
        objc_disposeClassPair((__bridge Class)make_record_class(names, size));
    return (now_ns() - start) / FIELDS;
}

CASE(ivar_by_name, "ns", 20) {
    const char **names = make_names("field", size);
    __unsafe_unretained Class cls = (__bridge Class)make_record_class(names, size);
    return TIME_EACH(LOOK_UPS / 10, CHECK(class_getInstanceVariable(cls, names[i])));
}

CASE(property_by_name, "ns", 20) {
    const char **names = make_names("field", size);
    __unsafe_unretained Class cls = (__bridge Class)make_record_class(names, size);
    return TIME_EACH(LOOK_UPS / 10, CHECK(class_getProperty(cls, names[i])));
}

@interface Node : Item {
    id first, second, third, fourth;
}
@end
@implementation Node
@end

// A store and a load of a strong ivar, on each of `size` objects.
CASE(ivar_access, "ns", 1000) {
    __strong id *objects = NEW_OBJECTS(size);
    for (long i = 0; i < size; i++) objects[i] = [[Node alloc] init];
    Ivar ivar = class_getInstanceVariable([Node class], "third");
    Item *item = [[Item alloc] init];
    return TIME_EACH(LOOK_UPS, {
        object_setIvar(objects[i], ivar, item);
        CHECK(object_getIvar(objects[i], ivar) == item);
    });
}

// What an invocation asks of a method with three arguments of its own.
CASE(signature, "ns", 10000) {
    __unsafe_unretained Class cls = (__bridge Class)make_class(0);
    SEL selector = sel_registerName("draw:in:scale:");
    class_addMethod(cls, selector, (IMP)one, "v64@0:8@16{Rect={Point=dd}{Size=dd}}24d56");
    Method method = class_getInstanceMethod(cls, selector);
    char type[64];
    return TIME_EACH(size, {
        method_getReturnType(method, type, sizeof type);
        for (unsigned n = 0, count = method_getNumberOfArguments(method); n < count; n++)
            method_getArgumentType(method, n, type, sizeof type);
        CHECK(*type == 'd');
    });
}

// `size` functions are made from blocks, called once, and removed.
CASE(block_as_method, "ns", 1000) {
    IMP *functions = calloc(size, sizeof *functions);
    Item *item = [[Item alloc] init];
    double making = TIME_EACH(size, {
        functions[i] = imp_implementationWithBlock(^(id self) {
            return i;
        });
        CHECK(((long (*)(id, SEL))functions[i])(item, @selector(value)) == i);
    });
    return making + TIME_EACH(size, CHECK(imp_removeBlock(functions[i])));
}

// Two methods that `size` classes in use inherit.
CASE(exchange_inherited, "ns", 5000) {
    enum { EXCHANGES = 1000 };
    SEL *selectors = make_selectors(2);
    class_addMethod([Item class], selectors[0], (IMP)one, "q16@0:8");
    class_addMethod([Item class], selectors[1], (IMP)two, "q16@0:8");
    __strong id *objects = make_classes(size);
    for (long i = 0; i < size; i++) CHECK(SEND(objects[i], selectors[0]) == 1);
    double start = now_ns();
    for (long i = 0; i < EXCHANGES; i++) {
        method_exchangeImplementations(class_getInstanceMethod([Item class], selectors[0]),
                                       class_getInstanceMethod([Item class], selectors[1]));
        CHECK(SEND(objects[0], selectors[0]) == 2 - i % 2);
    }
    return (now_ns() - start) / EXCHANGES;
}

#endif
