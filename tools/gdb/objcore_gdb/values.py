"""Objects and their ivars as gdb values.

Clang cannot know an ivar's offset, so its debug information says 0 for all of them. Here the type
comes from that information, where there is any, and the offset from the runtime.
"""

from collections.abc import Iterator

import gdb

from . import runtime

LOWEST_ADDRESS = 1 << 16
SCALARS = {
    "c": "signed char", "C": "unsigned char", "B": "unsigned char", "s": "short",
    "S": "unsigned short", "i": "int", "I": "unsigned int", "l": "long", "L": "unsigned long",
    "q": "long", "Q": "unsigned long", "f": "float", "d": "double", "D": "long double",
}


def structure_named(name: str) -> gdb.Type | None:
    symbol = gdb.lookup_static_symbol(name, gdb.SYMBOL_STRUCT_DOMAIN)
    symbol = symbol or gdb.lookup_global_symbol(name, gdb.SYMBOL_STRUCT_DOMAIN)
    return symbol.type if symbol else None


def is_object_type(type_: gdb.Type) -> bool:
    """Whether this is the structure of an Objective-C class, as opposed to a pointer to one."""
    type_ = type_.strip_typedefs()
    if type_.code != gdb.TYPE_CODE_STRUCT or not type_.tag:
        return False
    fields = type_.fields()
    if fields and fields[0].is_base_class:
        return is_object_type(fields[0].type)
    if fields:
        return fields[0].name == "isa" and type_.tag not in ("objc_class", "Block_layout")
    try:
        return bool(gdb.parse_and_eval(f"(long)&'OBJC_CLASS_$_{type_.tag}'"))
    except gdb.error:
        return bool(type_.tag == "objc_object")


def is_object_pointer(type_: gdb.Type) -> bool:
    type_ = type_.strip_typedefs()
    return type_.code == gdb.TYPE_CODE_PTR and is_object_type(type_.target())


def as_pointer(pointer: int, structure: str = "objc_object") -> gdb.Value:
    pointee = structure_named(structure) or gdb.lookup_type("void")
    return gdb.Value(pointer).cast(pointee.pointer())


def address_of_object(value: gdb.Value) -> int:
    return int(value.address if is_object_type(value.type) else value) % 2**64


def may_be_object(value: gdb.Value) -> bool:
    """An address may have been typed as a number, or be in a register."""
    type_ = value.type.strip_typedefs()
    if type_.code == gdb.TYPE_CODE_INT:
        return abs(int(value)) >= LOWEST_ADDRESS and (type_.sizeof == 8 or value.address is None)
    return type_.code == gdb.TYPE_CODE_PTR or is_object_type(type_)


def _type_from_encoding(ivar: runtime.Ivar) -> gdb.Type:
    code = ivar.encoding[:1]
    if code in SCALARS:
        return gdb.lookup_type(SCALARS[code])
    if code == "*":
        return gdb.lookup_type("char").pointer()
    if code in tuple("@#:^"):
        pointee = structure_named({"@": "objc_object", "#": "objc_class"}.get(code, "-"))
        return (pointee or gdb.lookup_type("void")).pointer()
    return gdb.lookup_type("unsigned char").array(max(ivar.size, 1) - 1)


def ivar_place(pointer: int, ivar: runtime.Ivar) -> tuple[gdb.Value, gdb.Field | None]:
    """A pointer to the ivar or, with a field, to where a structure would have the ivar there."""
    structure = structure_named(ivar.owner)
    for field in structure.fields() if structure else []:
        if structure and field.name == ivar.name and not field.is_base_class:
            start = pointer + ivar.offset - field.bitpos // 8
            return gdb.Value(start).cast(structure.pointer()), field
    return gdb.Value(pointer + ivar.offset).cast(_type_from_encoding(ivar).pointer()), None


def ivar_value(pointer: int, ivar: runtime.Ivar) -> gdb.Value:
    place, field = ivar_place(pointer, ivar)
    return place.dereference()[field] if field else place.dereference()


def ivars_of(pointer: int) -> Iterator[runtime.Ivar]:
    if not pointer & runtime.constant("tag_mask"):
        yield from runtime.ivars(runtime.class_of(pointer))


def find_ivar(pointer: int, name: str) -> runtime.Ivar | None:
    matches = [ivar for ivar in ivars_of(pointer) if ivar.name == name]
    return matches[-1] if matches else None


def describe_pointer(pointer: int) -> str:
    """The address with the real class, as in "(Dog *) 0x7f00"."""
    if not pointer:
        return "nil"
    cls = runtime.class_of(pointer)
    name = runtime.class_name(cls)
    if runtime.is_meta(cls):
        return f"(Class) {pointer:#x} {name}"
    tagged = ", tagged" if pointer & runtime.constant("tag_mask") else ""
    return f"({name} *{tagged}) {pointer:#x}"


class _Text:
    def __init__(self, text: str) -> None:
        self.text = text

    def to_string(self) -> str:
        return self.text


class _Instance(_Text):
    def __init__(self, pointer: int) -> None:
        super().__init__(runtime.class_name(runtime.class_of(pointer)))
        self._pointer = pointer

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        for ivar in ivars_of(self._pointer):
            if ivar.offset:
                yield ivar.name, ivar_value(self._pointer, ivar)


def find_printer(value: gdb.Value) -> _Text | None:
    type_ = value.type.strip_typedefs()
    try:
        if is_object_type(type_) and value.address is not None:
            return _Instance(int(value.address))
        if type_.code != gdb.TYPE_CODE_PTR or value.is_optimized_out:
            return None
        tag, pointer = type_.target().strip_typedefs().tag, int(value)
        if tag == "objc_selector" and pointer:
            return _Text(f"@selector({runtime.selector_name(pointer)})")
        if tag == "objc_class" and pointer:
            cls = pointer & runtime.constant("isa_mask")
            meta = "metaclass " if runtime.is_meta(cls) else ""
            return _Text(f"{pointer:#x} {meta}{runtime.class_name(cls)}")
        return _Text(describe_pointer(pointer)) if is_object_pointer(type_) else None
    except gdb.error:
        return None  # not initialized yet, so gdb's own printing is the honest one
