"""Calls into the program: the runtime's functions, and messages."""

import contextlib
import re
from collections.abc import Iterator

import gdb

from . import runtime, values


@contextlib.contextmanager
def _undisturbed() -> Iterator[None]:
    """The program's breakpoints are off, a crash is undone, and expressions are C."""
    enabled = [breakpoint for breakpoint in gdb.breakpoints() if breakpoint.enabled]
    for breakpoint in enabled:
        breakpoint.enabled = False
    try:
        with gdb.with_parameter("unwindonsignal", True), gdb.with_parameter("language", "c"):
            yield
    finally:
        for breakpoint in enabled:
            breakpoint.enabled = True


def _call(address: int, result: str, arguments: list[tuple[str, str]]) -> gdb.Value:
    types, texts = (", ".join(column) for column in zip(*arguments))
    with _undisturbed():
        return gdb.parse_and_eval(f"(({result} (*)({types})){address})({texts})")


def call(function: str, *arguments: int | str) -> int:
    """For the runtime's functions, whose arguments and results are all pointers."""
    typed = [("char *", f'"{each}"' if isinstance(each, str) else f"(char *){each}UL")
             for each in arguments]
    return int(_call(runtime.address_of(function), "unsigned long", typed))


def _c_type(code: str, selector: str) -> str:
    if code[0] in "@#:^*":
        return "char *" if code == "*" else "void *"
    if code == "v" or code in values.SCALARS:
        return values.SCALARS.get(code, "void")
    raise gdb.error(f"{selector} takes or returns a type that cannot be passed here")


def _signature(method: int) -> list[str]:
    """The first character of each type in the method's encoding."""
    encoding = runtime.string(runtime.member(method, "objc_method.types"))
    encoding = re.sub(r'"[^"]*"', "", encoding)
    while (flatter := re.sub(r"\{[^{}]*\}|<[^<>]*>", "!", encoding)) != encoding:
        encoding = flatter
    return [entry.lstrip("rnNoORV")[0] for entry in re.split(r"\d+", encoding) if entry]


def responds(receiver: int, selector: str) -> bool:
    return bool(call("class_getInstanceMethod", runtime.class_of(receiver),
                     call("sel_registerName", selector)))


def send(receiver: int, selector: str, arguments: list[str]) -> gdb.Value:
    """Each argument is a C expression."""
    if not receiver:
        return values.as_object(0)
    cls, name = runtime.class_of(receiver), call("sel_registerName", selector)
    method = call("class_getInstanceMethod", cls, name)
    if not method:
        raise gdb.error(f"{runtime.class_name(cls)} does not respond to {selector}")
    result, *parameters = _signature(method)
    texts = [f"{receiver}UL", f"{name}UL", *arguments]
    types = [_c_type(code, selector) for code in parameters]
    typed = [(type_, f"({type_})({text})") for type_, text in zip(types, texts)]
    value = _call(runtime.address_of("objc_msgSend"), _c_type(result, selector), typed)
    return values.as_object(int(value)) if result in "@#" else value
