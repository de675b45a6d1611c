"""The commands. Importing this module installs them."""

import contextlib
import re
from collections.abc import Callable, Iterator

import gdb

from . import expressions, messages, runtime, stepping, values
from .expressions import object_named

Action = Callable[[str], None]


@contextlib.contextmanager
def _as_c() -> Iterator[None]:
    """In Objective-C mode gdb cannot cast to a class."""
    if gdb.current_language() != "objective-c":
        yield
        return
    with gdb.with_parameter("language", "c"):
        yield


def command(name: str) -> Callable[[Action], Action]:
    def install(action: Action) -> Action:
        class Command(gdb.Command):  # type: ignore[misc]
            __doc__ = action.__doc__

            def invoke(self, argument: str, from_tty: bool) -> None:
                try:
                    with _as_c() if name != "objc step" else contextlib.nullcontext():
                        action(argument.strip())
                except gdb.error as error:
                    raise gdb.GdbError(str(error)) from None

        Command(name, gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)
        return action
    return install


class Prefix(gdb.Command):  # type: ignore[misc]
    """Look inside Objective-C objects and classes."""

    def invoke(self, argument: str, from_tty: bool) -> None:
        gdb.execute("help objc")


Prefix("objc", gdb.COMMAND_DATA, gdb.COMPLETE_COMMAND, True)


@command("po")
def print_object(argument: str) -> None:
    """Print an object's description.
Usage: po EXPRESSION"""
    pointer = object_named(argument)
    if pointer:
        runtime.class_name(runtime.class_of(pointer))  # refuses what is no object
    print(runtime.string(messages.call("objc_describeForDebugger", pointer)))


def _is_c_family() -> bool:
    return str(gdb.current_language()) in ("c", "c++", "asm", "minimal")


@command("print")
def print_value(argument: str) -> None:
    """Print the value of an expression, reading Objective-C ivars from where they really are.
Usage: print [[OPTION]... --] [/FMT] [EXPRESSION]
This is gdb's own print in every other way: "help call" gives the options."""
    options = re.match(r"(-.*?\s--\s+)?(/\w+\s*)?", argument)
    start = options.end() if options else 0
    expression = argument[start:]
    if _is_c_family():
        expression = expressions.rewrite(expression)
    gdb.execute(f"call {argument[:start]}{expression}")


@command("objc class")
def show_class(argument: str) -> None:
    """Print an object's real class, and that class's superclasses.
Usage: objc class EXPRESSION"""
    pointer = object_named(argument)
    cls = runtime.class_of(pointer) if pointer else 0
    chain = runtime.ancestry(pointer if cls and runtime.is_meta(cls) else cls)
    print(" : ".join(map(runtime.class_name, chain)) or "nil")


@command("objc ivars")
def show_ivars(argument: str) -> None:
    """Print each ivar of an object, with its offset.
Usage: objc ivars EXPRESSION"""
    pointer = object_named(argument)
    print(values.describe_pointer(pointer))
    for ivar in values.ivars_of(pointer) if pointer else ():
        print(f"  +{ivar.offset:<4} {ivar.name} = {values.ivar_value(pointer, ivar)}")


@command("objc cache")
def show_cache(argument: str) -> None:
    """Print the method cache of an object's class or, given a class, both of its caches.
Usage: objc cache EXPRESSION|CLASS"""
    pointer = object_named(argument)
    cls = runtime.class_of(pointer)
    for each in [pointer, cls] if runtime.is_meta(cls) else [cls]:
        buckets, sign = list(runtime.cache(each)), "+" if runtime.is_meta(each) else "-"
        kind = "class" if sign == "+" else "instance"
        print(f"{runtime.class_name(each)}, {kind} methods: {len(buckets)} cached")
        for index, selector, code in buckets:
            target = "no method" if code is None else f"{code:#x} {runtime.symbol_at(code)}"
            print(f"  [{index}] {sign}{selector} -> {target}")


@command("objc step")
def step(argument: str) -> None:
    """Step to the next line, or through objc_msgSend into the method that is sent.
Usage: objc step"""
    with gdb.with_parameter("suppress-cli-notifications", True):
        stepping.step()
    if gdb.selected_thread():
        gdb.execute("frame")


def finish_entering_send() -> None:
    """Where the runtime has line numbers, gdb's own step stops inside objc_msgSend."""
    if gdb.selected_thread() and stepping.is_in_send():
        gdb.execute("objc step")


class IvarFunction(gdb.Function):  # type: ignore[misc]
    """$ivar(OBJECT, "NAME"): an ivar, for conditions, display and watch."""

    def invoke(self, *arguments: gdb.Value) -> gdb.Value:
        if len(arguments) != 2:
            raise gdb.GdbError('Usage: $ivar(OBJECT, "NAME")')
        name = arguments[1].string()
        value = values.find_ivar(int(arguments[0]), name)
        if value is None:
            raise gdb.GdbError(f"{values.describe_pointer(int(arguments[0]))} has no ivar {name}")
        return value


IvarFunction("ivar")
gdb.execute("define hookpost-step\n"
            f"python import {__name__}; {__name__}.finish_entering_send()\nend")
gdb.pretty_printers.append(values.find_printer)
