"""Reads the runtime's records from memory, so that core files and stripped libraries work too."""

from collections.abc import Iterator
from dataclasses import dataclass

import gdb

WORD = 8
_constants: dict[str, int] = {}


def read(address: int, size: int = WORD) -> int:
    return int.from_bytes(bytes(gdb.selected_inferior().read_memory(address, size)), "little")


def string(address: int) -> str:
    pointer = gdb.Value(address).cast(gdb.lookup_type("char").pointer())
    return str(pointer.string("utf-8", "replace")) if address else ""


def address_of(symbol: str) -> int:
    try:
        return int(gdb.parse_and_eval(f"(unsigned long)&{symbol}"))
    except gdb.error:
        raise gdb.error("objcore's runtime is not loaded yet") from None


def constant(name: str) -> int:
    if not _constants:
        entry = read(address_of("objc_debug_constants"))
        found = {}
        while read(entry):
            found[string(read(entry))] = read(entry + WORD)
            entry += 2 * WORD
        _constants.update(found)
    return _constants[name]


def member(record: int, name: str, size: int = WORD) -> int:
    return read(record + constant(name), size)


def symbol_at(address: int) -> str:
    text = str(gdb.execute(f"info symbol {address:#x}", to_string=True))
    return text.partition(" in section ")[0] if " in section " in text else ""


def class_of(pointer: int) -> int:
    if not pointer & constant("tag_mask"):
        return read(pointer) & constant("isa_mask")
    table, index = "tagged_classes", pointer & constant("tag_index_mask")
    if index == read(constant("tagged_extended_index")):
        table, index = "tagged_extended_classes", pointer >> 4 & 255
    return read(read(constant(table)) + WORD * index)


def has_flag(cls: int, flag: str) -> bool:
    return bool(member(cls, "objc_class.flags", 4) & constant(flag))


def is_meta(cls: int) -> bool:
    if has_flag(cls, "class_realized"):
        return has_flag(cls, "class_meta")
    return "METACLASS" in symbol_at(cls)


def class_name(cls: int) -> str:
    """Raises gdb.error if this is no class."""
    name = ""
    if has_flag(cls, "class_realized"):
        name = string(member(member(cls, "objc_class.bits"), "class_rw.name"))
    else:
        name = symbol_at(cls).partition("CLASS_")[2].removeprefix("$_")
    if not name or not name.isprintable() or "\ufffd" in name:
        raise gdb.error(f"{cls:#x} is not a class")
    return name


def selector_name(selector: int) -> str:
    return string(selector if constant("selector_is_key") else read(selector))


def ancestry(cls: int) -> list[int]:
    """The class first, and its root class last."""
    chain: list[int] = []
    while cls and cls not in chain:
        chain.append(cls)
        cls = member(cls, "objc_class.superclass")
    return chain


@dataclass
class Ivar:
    owner: str
    name: str
    encoding: str
    offset: int
    size: int


def ivars(cls: int) -> Iterator[Ivar]:
    """A realized class's ivars, where they really are; its superclasses' come first."""
    for owner in reversed(ancestry(cls) if has_flag(cls, "class_realized") else []):
        span = member(member(owner, "objc_class.bits"), "class_rw.ivars")
        while span:
            for index in range(member(span, "span.count", 4)):
                ivar = member(span, "span.first") + index * member(span, "span.stride", 4)
                if offset := member(ivar, "objc_ivar.offset"):
                    yield Ivar(class_name(owner), string(member(ivar, "objc_ivar.name")),
                               string(member(ivar, "objc_ivar.type")), read(offset, 4),
                               member(ivar, "objc_ivar.size", 4))
            span = member(span, "span.next")


def cache(cls: int) -> Iterator[tuple[int, str, int | None]]:
    """Each bucket that is in use: its index, its selector, and its code, or None for a miss."""
    if not has_flag(cls, "class_realized"):
        return
    table, size = member(cls, "objc_class.cache"), constant("bucket_size")
    last_home = member(table, "method_cache.mask", 4)
    bucket = first = table + constant("method_cache.buckets")
    while read(bucket) or bucket < first + last_home:
        method = member(bucket, "bucket.method")
        if read(bucket) and method:
            known = method != constant("bucket_no_method")
            code = member(method, "objc_method.imp") if known else None
            yield (bucket - first) // size, string(read(bucket)), code
        bucket += size


gdb.events.new_objfile.connect(lambda event: _constants.clear())
