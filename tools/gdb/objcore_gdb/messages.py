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


def _call(address: int, result: str, types: list[str], arguments: list[str]) -> gdb.Value:
    parameters = ", ".join(types + ["..."] * (len(arguments) > len(types)))
    with _undisturbed():
        return gdb.parse_and_eval(
            f"(({result} (*)({parameters})){address})({', '.join(arguments)})")


def call(function: str, *arguments: int | str) -> int:
    """For the runtime's functions, whose arguments and results are all pointers."""
    texts = [f'"{each}"' if isinstance(each, str) else f"(char *){each}UL" for each in arguments]
    return int(_call(runtime.address_of(function), "unsigned long", ["char *"] * len(texts), texts))


def _c_type(code: str, selector: str) -> str:
    if code[0] in "@#:^*":
        return "char *" if code == "*" else "void *"
    if code == "v" or code in values.SCALARS:
        return values.SCALARS.get(code, "void")
    if code[0] == "{" and values.structure_named(tag := re.split("[{=}]", code)[1]):
        return f"struct {tag}"
    raise gdb.error(f"{selector} takes or returns a type that cannot be passed here")


def _signature(method: int) -> list[str]:
    """The types in the method's encoding, each of which ends at a number outside any bracket."""
    encoding = runtime.string(runtime.member(method, "objc_method.types"))
    codes, depth = [""], 0
    for character in re.sub(r'"[^"]*"', "", encoding):
        depth += (character in "{([<") - (character in "})]>")
        if depth or not character.isdigit():
            codes[-1] += character
        elif codes[-1]:
            codes.append("")
    return [code.lstrip("rnNoORV") for code in codes if code]


def responds(receiver: int, selector: str) -> bool:
    return bool(call("class_getInstanceMethod", runtime.class_of(receiver),
                     call("sel_registerName", selector)))


def send(receiver: int, selector: str, arguments: list[str]) -> gdb.Value:
    """Each argument is a C expression. Any beyond the selector's own are variadic."""
    if not receiver:
        return values.as_pointer(0)
    cls, name = runtime.class_of(receiver), call("sel_registerName", selector)
    method = call("class_getInstanceMethod", cls, name)
    if not method:
        raise gdb.error(f"{runtime.class_name(cls)} does not respond to {selector}")
    result, *parameters = _signature(method)
    texts = [f"{receiver}UL", f"{name}UL", *arguments]
    types = [_c_type(code, selector) for code in parameters]
    texts[:len(types)] = [f"({type_})({text})" for type_, text in zip(types, texts)]
    # The method itself, since only gdb knows whether a structure would need objc_msgSend_stret.
    code = (call("class_getMethodImplementation", cls, name) if result[0] == "{"
            else runtime.address_of("objc_msgSend"))
    value = _call(code, _c_type(result, selector), types, texts)
    return values.as_pointer(int(value)) if result[0] in "@#" else value
