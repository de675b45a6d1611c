// Reflection: reading and changing objects, classes, methods, properties and protocols.
//
// A function with `copy` in its name returns memory that the caller frees with `free`. A copied
// list ends with a null entry, is NULL when empty, leaves out what superclasses declare, and puts
// its length in `*outCount` if that is given. Any thread may call any function here.
#ifndef _OBJC_RUNTIME_H
#define _OBJC_RUNTIME_H
#pragma GCC system_header

#include <objc/objc-encoding.h>
#include <objc/objc.h>
#include <stdarg.h>

typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_category *Category;
typedef struct objc_property *objc_property_t;

/// A method's selector and type encoding.
struct objc_method_description {
    SEL _Nullable name;
#ifdef __GNUSTEP_RUNTIME__
    const char *_Nullable types;
#else
    char *_Nullable types;
#endif
};

/// One attribute of a property, such as {"T", "i"} or {"N", ""}.
typedef struct {
    const char *_Nonnull name;
    const char *_Nonnull value;
} objc_property_attribute_t;

// MARK: Objects

/// The object's class, or Nil for nil. The class of a class is its metaclass.
OBJC_EXPORT Class _Nullable object_getClass(id _Nullable obj);
/// Changes the class, initializing it first, and returns the old one. The count, weak references
/// and associations stay.
OBJC_EXPORT Class _Nullable object_setClass(id _Nullable obj, Class _Nonnull cls);
/// Whether `obj` is a class or a metaclass.
OBJC_EXPORT BOOL object_isClass(id _Nullable obj);
/// A bitwise copy with `size` extra bytes, in which ARC's strong and weak ivars are stored
/// properly. No C++ constructor runs.
OBJC_EXPORT id _Nullable object_copy(id _Nullable obj, size_t size) OBJC_ARC_UNAVAILABLE;
/// Destroys and frees the object without sending `-dealloc`. Returns nil.
OBJC_EXPORT id _Nullable object_dispose(id _Nullable obj) OBJC_ARC_UNAVAILABLE;
/// Reads an ivar that holds an object.
OBJC_EXPORT id _Nullable object_getIvar(id _Nullable obj, Ivar _Nonnull ivar);
/// Stores as the ivar's ARC ownership says; with no known ownership, merely assigns.
OBJC_EXPORT void object_setIvar(id _Nullable obj, Ivar _Nonnull ivar, id _Nullable value);
/// Like `object_setIvar`, but takes an ivar with no known ownership as strong.
OBJC_EXPORT void object_setIvarWithStrongDefault(id _Nullable obj, Ivar _Nonnull ivar,
                                                 id _Nullable value);
/// `object_getIvar` by name. Returns the ivar, or NULL if there is none.
OBJC_EXPORT Ivar _Nullable object_getInstanceVariable(id _Nullable obj, const char *_Nonnull name,
                                                      void *_Nullable *_Nullable outValue)
    OBJC_ARC_UNAVAILABLE;
/// `object_setIvar` by name. Returns the ivar, or NULL if there is none.
OBJC_EXPORT Ivar _Nullable object_setInstanceVariable(id _Nullable obj, const char *_Nonnull name,
                                                      void *_Nullable value) OBJC_ARC_UNAVAILABLE;
/// `object_setIvarWithStrongDefault` by name.
OBJC_EXPORT Ivar _Nullable object_setInstanceVariableWithStrongDefault(
    id _Nullable obj, const char *_Nonnull name, void *_Nullable value) OBJC_ARC_UNAVAILABLE;

// MARK: Making instances

/// A zeroed instance with a count of 1 and its C++ ivars built, or nil. No message is sent.
OBJC_EXPORT id _Nullable class_createInstance(Class _Nullable cls,
                                              size_t extraBytes) OBJC_RETURNS_RETAINED;
/// Like `class_createInstance`; a zone that is not null gives the object a raw isa.
OBJC_EXPORT id _Nullable class_createInstanceFromZone(Class _Nullable cls, size_t extraBytes,
                                                      void *_Nullable zone) OBJC_RETURNS_RETAINED;
/// Makes an instance in the caller's memory, which is zeroed, aligned and large enough.
OBJC_EXPORT id _Nullable objc_constructInstance(Class _Nullable cls,
                                                void *_Nullable bytes) OBJC_ARC_UNAVAILABLE;
/// Destroys ivars, associations and weak references, and returns the memory without freeing it.
OBJC_EXPORT void *_Nullable objc_destructInstance(id _Nullable obj) OBJC_ARC_UNAVAILABLE;

// MARK: Finding classes

/// The class with this name, or Nil. It is not initialized by this.
OBJC_EXPORT Class _Nullable objc_getClass(const char *_Nonnull name);
/// The same as `objc_getClass`.
OBJC_EXPORT Class _Nullable objc_lookUpClass(const char *_Nonnull name);
/// The metaclass of the class with this name, or Nil.
OBJC_EXPORT Class _Nullable objc_getMetaClass(const char *_Nonnull name);
/// Like `objc_getClass`, but ends the process if there is no such class.
OBJC_EXPORT Class _Nonnull objc_getRequiredClass(const char *_Nonnull name);
/// The address that the class with this name has, or will have once its image is loaded.
OBJC_EXPORT Class _Nonnull objc_getFutureClass(const char *_Nonnull name) OBJC_ARC_UNAVAILABLE;
/// Stores up to `bufferCount` classes, and returns how many there are in all.
OBJC_EXPORT int objc_getClassList(Class _Nonnull *_Nullable buffer, int bufferCount);
/// Every registered class.
OBJC_EXPORT Class _Nonnull *_Nullable objc_copyClassList(unsigned int *_Nullable outCount);

/// The `image` that stands for the classes built at run time.
#define OBJC_DYNAMIC_CLASSES ((const void *)-1)

/// Calls `block` for each class of an image that meets every filter given, until it sets `*stop`.
/// `image` is a `dlopen` handle, `OBJC_DYNAMIC_CLASSES`, or NULL for the caller's own image.
#ifdef __BLOCKS__
OBJC_EXPORT void
objc_enumerateClasses(const void *_Nullable image, const char *_Nullable namePrefix,
                      Protocol *_Nullable conformingTo, Class _Nullable subclassing,
                      void (^_Nonnull block)(Class _Nonnull aClass, BOOL *_Nonnull stop)
                          OBJC_NOESCAPE) __attribute__((not_tail_called));
#else
OBJC_EXPORT void objc_enumerateClasses(const void *_Nullable image,
                                       const char *_Nullable namePrefix,
                                       Protocol *_Nullable conformingTo,
                                       Class _Nullable subclassing, const void *_Nonnull block);
#endif

// MARK: Reading classes

/// The class's name; "nil" for Nil.
OBJC_EXPORT const char *_Nonnull class_getName(Class _Nullable cls);
/// Whether `cls` is the class of a class.
OBJC_EXPORT BOOL class_isMetaClass(Class _Nullable cls);
/// The superclass, or Nil for a root class.
OBJC_EXPORT Class _Nullable class_getSuperclass(Class _Nullable cls);
/// The number stored by `class_setVersion`.
OBJC_EXPORT int class_getVersion(Class _Nullable cls);
/// The bytes that an instance's ivars take, rounded up to 8; 0 for Nil.
OBJC_EXPORT size_t class_getInstanceSize(Class _Nullable cls);
/// The ivar with this name in the class or a superclass, or NULL.
OBJC_EXPORT Ivar _Nullable class_getInstanceVariable(Class _Nullable cls,
                                                     const char *_Nonnull name);
/// `class_getInstanceVariable` on the metaclass.
OBJC_EXPORT Ivar _Nullable class_getClassVariable(Class _Nullable cls, const char *_Nonnull name);
/// The class's own ivars, in the order of their declaration.
OBJC_EXPORT Ivar _Nonnull *_Nullable class_copyIvarList(Class _Nullable cls,
                                                        unsigned int *_Nullable outCount);
/// The method that instances run for `name`, after asking the resolver, or NULL.
OBJC_EXPORT Method _Nullable class_getInstanceMethod(Class _Nullable cls, SEL _Nonnull name);
/// `class_getInstanceMethod` on the metaclass.
OBJC_EXPORT Method _Nullable class_getClassMethod(Class _Nullable cls, SEL _Nonnull name);
/// The code that a message would run, or `_objc_msgForward`. Initializes the class.
OBJC_EXPORT IMP _Nullable class_getMethodImplementation(Class _Nullable cls, SEL _Nonnull name);
/// The same for a method that returns a structure in memory.
OBJC_EXPORT
IMP _Nullable class_getMethodImplementation_stret(Class _Nullable cls,
                                                  SEL _Nonnull name) OBJC_ARM64_UNAVAILABLE;
/// Whether instances have a method for `sel`, after asking the resolver.
OBJC_EXPORT BOOL class_respondsToSelector(Class _Nullable cls, SEL _Nonnull sel);
/// The methods of the class and its categories. Those that win come before those that they hide.
OBJC_EXPORT Method _Nonnull *_Nullable class_copyMethodList(Class _Nullable cls,
                                                            unsigned int *_Nullable outCount);
/// Whether the class itself adopts `protocol`, or one that includes it. Superclasses do not count.
OBJC_EXPORT BOOL class_conformsToProtocol(Class _Nullable cls, Protocol *_Nullable protocol);
/// The protocols that the class and its categories adopt.
OBJC_EXPORT Protocol *__unsafe_unretained _Nonnull *_Nullable class_copyProtocolList(
    Class _Nullable cls, unsigned int *_Nullable outCount);
/// The property with this name in the class or a superclass. Metaclasses hold class properties.
OBJC_EXPORT objc_property_t _Nullable class_getProperty(Class _Nullable cls,
                                                        const char *_Nonnull name);
/// The properties of the class and its categories.
OBJC_EXPORT
objc_property_t _Nonnull *_Nullable class_copyPropertyList(Class _Nullable cls,
                                                           unsigned int *_Nullable outCount);
/// Where the class's strong ivars are: each byte is words to skip (high half), then to take.
OBJC_EXPORT const uint8_t *_Nullable class_getIvarLayout(Class _Nullable cls);
/// Where the class's weak ivars are, in the same form.
OBJC_EXPORT const uint8_t *_Nullable class_getWeakIvarLayout(Class _Nullable cls);

// MARK: Changing classes

/// Stores a number of the caller's own with the class.
OBJC_EXPORT void class_setVersion(Class _Nullable cls, int version);
/// Gives the class another superclass, and returns the old one. Ivars do not move.
OBJC_EXPORT Class _Nonnull class_setSuperclass(Class _Nonnull cls, Class _Nonnull newSuper);
/// Adds a method, which may override an inherited one. NO if the class itself has it already.
OBJC_EXPORT BOOL class_addMethod(Class _Nullable cls, SEL _Nonnull name, IMP _Nonnull imp,
                                 const char *_Nullable types);
/// Sets the code of the class's own method and returns the old code; or adds it and returns NULL.
OBJC_EXPORT IMP _Nullable class_replaceMethod(Class _Nullable cls, SEL _Nonnull name,
                                              IMP _Nonnull imp, const char *_Nullable types);
/// Makes the class adopt a protocol. NO if it conforms already.
OBJC_EXPORT BOOL class_addProtocol(Class _Nullable cls, Protocol *_Nonnull protocol);
/// Adds a property's description, but no accessors. NO if the name is taken.
OBJC_EXPORT BOOL class_addProperty(Class _Nullable cls, const char *_Nonnull name,
                                   const objc_property_attribute_t *_Nullable attributes,
                                   unsigned int attributeCount);
/// Changes a property's attributes, or adds the property.
OBJC_EXPORT void class_replaceProperty(Class _Nullable cls, const char *_Nonnull name,
                                       const objc_property_attribute_t *_Nullable attributes,
                                       unsigned int attributeCount);
/// Empties the method caches of a class and its subclasses, or of all classes for Nil. The
/// functions here do so themselves wherever it is needed.
OBJC_EXPORT void _objc_flush_caches(Class _Nullable cls);

// MARK: Building classes

/// Starts a class and its metaclass, with `extraBytes` after each. Nil if the name is taken.
OBJC_EXPORT Class _Nullable objc_allocateClassPair(Class _Nullable superclass,
                                                   const char *_Nonnull name, size_t extraBytes);
/// Adds an ivar aligned to `1 << alignment`. NO for a registered class, a metaclass or a name in
/// use.
OBJC_EXPORT BOOL class_addIvar(Class _Nullable cls, const char *_Nonnull name, size_t size,
                               uint8_t alignment, const char *_Nullable types);
/// Sets what `class_getIvarLayout` returns, before the class is registered.
OBJC_EXPORT void class_setIvarLayout(Class _Nullable cls, const uint8_t *_Nullable layout);
/// Sets what `class_getWeakIvarLayout` returns, before the class is registered.
OBJC_EXPORT void class_setWeakIvarLayout(Class _Nullable cls, const uint8_t *_Nullable layout);
/// Finishes a class, so that it can be found by name and have instances.
OBJC_EXPORT void objc_registerClassPair(Class _Nonnull cls);
/// Destroys a class from `objc_allocateClassPair` that has no instances or subclasses left.
OBJC_EXPORT void objc_disposeClassPair(Class _Nonnull cls);
/// A registered copy of a class under another name. The two share a metaclass.
OBJC_EXPORT Class _Nonnull objc_duplicateClass(Class _Nonnull original, const char *_Nonnull name,
                                               size_t extraBytes);

// MARK: Methods

/// The method's selector.
OBJC_EXPORT SEL _Nonnull method_getName(Method _Nonnull m);
/// The method's code.
OBJC_EXPORT IMP _Nonnull method_getImplementation(Method _Nonnull m);
/// The return type and then each argument's, with frame offsets: "v24@0:8@16".
OBJC_EXPORT const char *_Nullable method_getTypeEncoding(Method _Nonnull m);
/// The number of arguments, `self` and `_cmd` included.
OBJC_EXPORT unsigned int method_getNumberOfArguments(Method _Nonnull m);
/// The encoding of the return type.
OBJC_EXPORT char *_Nonnull method_copyReturnType(Method _Nonnull m);
/// The encoding of an argument's type (0 is `self`), or NULL past the last.
OBJC_EXPORT char *_Nullable method_copyArgumentType(Method _Nonnull m, unsigned int index);
/// Writes the return type as `strncpy` would.
OBJC_EXPORT void method_getReturnType(Method _Nonnull m, char *_Nonnull dst, size_t dst_len);
/// Writes an argument's type as `strncpy` would; an empty string past the last.
OBJC_EXPORT void method_getArgumentType(Method _Nonnull m, unsigned int index, char *_Nullable dst,
                                        size_t dst_len);
/// The method's selector and types, in memory that belongs to the runtime.
OBJC_EXPORT struct objc_method_description *_Nonnull method_getDescription(Method _Nonnull m);
/// Sets the method's code, and returns the old code.
OBJC_EXPORT IMP _Nonnull method_setImplementation(Method _Nonnull m, IMP _Nonnull imp);
/// Swaps the code of two methods. Does nothing if either is NULL.
OBJC_EXPORT void method_exchangeImplementations(Method _Nonnull m1, Method _Nonnull m2);
/// Whether two selectors are the same.
OBJC_EXPORT BOOL sel_isEqual(SEL _Nonnull lhs, SEL _Nonnull rhs);

/// Code for a method that calls a copy of `block` with `self` and the arguments, but no `_cmd`.
OBJC_EXPORT IMP _Nonnull imp_implementationWithBlock(id _Nonnull block);
/// The block behind such code, or nil.
OBJC_EXPORT id _Nullable imp_getBlock(IMP _Nonnull anImp);
/// Releases the block behind such code, which must not run again. NO if there is none.
OBJC_EXPORT BOOL imp_removeBlock(IMP _Nonnull anImp);

// MARK: Ivars and properties

/// The ivar's name.
OBJC_EXPORT const char *_Nullable ivar_getName(Ivar _Nonnull v);
/// The encoding of the ivar's type.
OBJC_EXPORT const char *_Nullable ivar_getTypeEncoding(Ivar _Nonnull v);
/// The ivar's distance in bytes from the start of the object.
OBJC_EXPORT ptrdiff_t ivar_getOffset(Ivar _Nonnull v);
/// The property's name.
OBJC_EXPORT const char *_Nonnull property_getName(objc_property_t _Nonnull property);
/// The property's attributes as one string: "Ti,N,V_count".
OBJC_EXPORT const char *_Nullable property_getAttributes(objc_property_t _Nonnull property);
/// The property's attributes one by one. Freeing the list frees its strings.
OBJC_EXPORT objc_property_attribute_t *_Nullable property_copyAttributeList(
    objc_property_t _Nonnull property, unsigned int *_Nullable outCount);
/// One attribute's value: empty if it has none, NULL if the attribute is absent.
OBJC_EXPORT char *_Nullable property_copyAttributeValue(objc_property_t _Nonnull property,
                                                        const char *_Nonnull attributeName);

// MARK: Protocols

/// The protocol with this name, or nil. One that no code adopts or names is not compiled in.
OBJC_EXPORT Protocol *_Nullable objc_getProtocol(const char *_Nonnull name);
/// Every registered protocol.
OBJC_EXPORT Protocol *
    __unsafe_unretained _Nonnull *_Nullable objc_copyProtocolList(unsigned int *_Nullable outCount);
/// The protocol's name.
OBJC_EXPORT const char *_Nonnull protocol_getName(Protocol *_Nonnull proto);
/// Whether `proto` is `other` or includes it, directly or not.
OBJC_EXPORT BOOL protocol_conformsToProtocol(Protocol *_Nullable proto, Protocol *_Nullable other);
/// Whether two protocols are the same, even if they come from different images.
OBJC_EXPORT BOOL protocol_isEqual(Protocol *_Nullable proto, Protocol *_Nullable other);
/// A method of the protocol or of one that it includes; {NULL, NULL} if there is none.
OBJC_EXPORT struct objc_method_description protocol_getMethodDescription(Protocol *_Nonnull proto,
                                                                         SEL _Nonnull aSel,
                                                                         BOOL isRequiredMethod,
                                                                         BOOL isInstanceMethod);
/// The protocol's own methods of one kind.
OBJC_EXPORT struct objc_method_description *_Nullable protocol_copyMethodDescriptionList(
    Protocol *_Nonnull proto, BOOL isRequiredMethod, BOOL isInstanceMethod,
    unsigned int *_Nullable outCount);
/// A property of the protocol or of one that it includes. Compilers record all as required.
OBJC_EXPORT objc_property_t _Nullable protocol_getProperty(Protocol *_Nonnull proto,
                                                           const char *_Nonnull name,
                                                           BOOL isRequiredProperty,
                                                           BOOL isInstanceProperty);
/// The protocol's own required instance properties.
OBJC_EXPORT
objc_property_t _Nonnull *_Nullable protocol_copyPropertyList(Protocol *_Nonnull proto,
                                                              unsigned int *_Nullable outCount);
/// The protocol's own properties of one kind.
OBJC_EXPORT objc_property_t _Nonnull *_Nullable protocol_copyPropertyList2(
    Protocol *_Nonnull proto, unsigned int *_Nullable outCount, BOOL isRequiredProperty,
    BOOL isInstanceProperty);
/// The protocols that this one includes directly.
OBJC_EXPORT Protocol *__unsafe_unretained _Nonnull *_Nullable protocol_copyProtocolList(
    Protocol *_Nonnull proto, unsigned int *_Nullable outCount);

/// Starts a protocol. Nil if the name is taken.
OBJC_EXPORT Protocol *_Nullable objc_allocateProtocol(const char *_Nonnull name);
/// Adds a method to a protocol that is not yet registered.
OBJC_EXPORT void protocol_addMethodDescription(Protocol *_Nonnull proto, SEL _Nonnull name,
                                               const char *_Nullable types, BOOL isRequiredMethod,
                                               BOOL isInstanceMethod);
/// Makes a protocol that is not yet registered include one that is.
OBJC_EXPORT void protocol_addProtocol(Protocol *_Nonnull proto, Protocol *_Nonnull addition);
/// Adds a required property to a protocol that is not yet registered.
OBJC_EXPORT void protocol_addProperty(Protocol *_Nonnull proto, const char *_Nonnull name,
                                      const objc_property_attribute_t *_Nullable attributes,
                                      unsigned int attributeCount, BOOL isRequiredProperty,
                                      BOOL isInstanceProperty);
/// Finishes a protocol. It cannot change afterwards.
OBJC_EXPORT void objc_registerProtocol(Protocol *_Nonnull proto);

// MARK: Images

/// The paths of the program and the libraries that hold Objective-C.
OBJC_EXPORT const char *_Nonnull *_Nonnull objc_copyImageNames(unsigned int *_Nullable outCount);
/// The path of the image that defines the class; NULL for a class built at run time.
OBJC_EXPORT const char *_Nullable class_getImageName(Class _Nullable cls);
/// The names of the classes in the image with this path.
OBJC_EXPORT const char *_Nonnull *_Nullable objc_copyClassNamesForImage(
    const char *_Nonnull image, unsigned int *_Nullable outCount);

// MARK: Weak references

/// The object that a weak variable refers to, autoreleased; nil once it has begun to deallocate.
OBJC_EXPORT id _Nullable objc_loadWeak(id _Nullable *_Nonnull location);
/// Stores into a weak variable, which holds nil or was stored this way, and returns `obj`. Store
/// nil before the variable goes away. An object that is deallocating ends the process.
OBJC_EXPORT id _Nullable objc_storeWeak(id _Nullable *_Nonnull location, id _Nullable obj);

// MARK: Associated objects

/// How an associated value is held. Reading one that is not `NONATOMIC` also autoreleases it.
typedef OBJC_ENUM(uintptr_t, objc_AssociationPolicy){
    OBJC_ASSOCIATION_ASSIGN = 0, ///< Neither retained nor zeroed.
    OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1, OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
    OBJC_ASSOCIATION_RETAIN = 0x301,       OBJC_ASSOCIATION_COPY = 0x303,
};

/// Attaches a value to an object until it is deallocated. Keys are compared by address; nil
/// removes.
OBJC_EXPORT void objc_setAssociatedObject(id _Nonnull object, const void *_Nonnull key,
                                          id _Nullable value, objc_AssociationPolicy policy);
/// The value attached under `key`, or nil.
OBJC_EXPORT id _Nullable objc_getAssociatedObject(id _Nonnull object, const void *_Nonnull key);
/// Removes the object's associations, whoever made them.
OBJC_EXPORT void objc_removeAssociatedObjects(id _Nonnull object);

// MARK: Hooks

/// What `for (x in y)` calls when `y` changes. Calls the handler, or ends the process without one.
OBJC_EXPORT void objc_enumerationMutation(id _Nonnull obj);
/// Sets the handler of `objc_enumerationMutation`.
OBJC_EXPORT void objc_setEnumerationMutationHandler(void (*_Nullable handler)(id _Nonnull));
/// Sets the code that runs, with a message's own arguments, when there is no method for it.
/// `fwd_stret` serves x86-64 messages that return a structure in memory.
OBJC_EXPORT void objc_setForwardHandler(void *_Nonnull fwd, void *_Nonnull fwd_stret);

/// Answers `class_getImageName`. Returns YES with the name, or what the previous hook returns.
typedef BOOL (*objc_hook_getImageName)(Class _Nonnull cls,
                                       const char *_Nullable *_Nonnull outImageName);
/// Installs the hook. `*outOldValue` gets the previous one, never NULL, before the new one can run.
OBJC_EXPORT void objc_setHook_getImageName(objc_hook_getImageName _Nonnull newValue,
                                           objc_hook_getImageName _Nullable *_Nonnull outOldValue);

/// Asked for a class that `objc_getClass` lacks. Returns YES with it, or what the previous hook
/// does.
typedef BOOL (*objc_hook_getClass)(const char *_Nonnull name, Class _Nullable *_Nonnull outClass);
/// Installs the hook, in the same way.
OBJC_EXPORT void objc_setHook_getClass(objc_hook_getClass _Nonnull newValue,
                                       objc_hook_getClass _Nullable *_Nonnull outOldValue);
#define OBJC_GETCLASSHOOK_DEFINED 1

#endif
