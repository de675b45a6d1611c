"""The commands. Importing this module installs them."""

import contextlib
import re
from collections.abc import Callable

import gdb

from . import breakpoints, expressions, messages, runtime, stepping, values
from .expressions import object_named

Action = Callable[[str], None]


def command(name: str, in_c: bool = True) -> Callable[[Action], Action]:
    def install(action: Action) -> Action:
        class Command(gdb.Command):  # type: ignore[misc]
            __doc__ = action.__doc__

            def invoke(self, argument: str, from_tty: bool) -> None:
                try:
                    with expressions.as_c() if in_c else contextlib.nullcontext():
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
    value = expressions.evaluate(argument)
    if not values.may_be_object(value):
        print(value)
        return
    pointer = values.address_of_object(value)
    if pointer:
        runtime.class_name(runtime.class_of(pointer))  # refuses what is no object
    print(runtime.string(messages.call("objc_describeForDebugger", pointer)))


@command("print")
def print_value(argument: str) -> None:
    """Print the value of an expression, reading Objective-C ivars from where they really are.
Usage: print [[OPTION]... --] [/FMT] [EXPRESSION]
This is gdb's own print in every other way: "help call" gives the options."""
    options = re.match(r"(-.*?\s--\s+)?(/\w+\s*)?", argument)
    start = options.end() if options else 0
    gdb.execute(f"call {argument[:start]}{expressions.rewrite(argument[start:])}")


@command("set variable")
def assign(argument: str) -> None:
    """Evaluate an assignment, writing Objective-C ivars where they really are.
Usage: set variable EXPRESSION"""
    gdb.parse_and_eval(expressions.rewrite(argument))


def _install_watch(name: str, access: int, event: str) -> None:
    def watch(argument: str) -> None:
        gdb.Breakpoint(breakpoints.rewrite_watch(argument), gdb.BP_WATCHPOINT, access)

    watch.__doc__ = f"""Stop whenever an expression's value {event}; it may have Objective-C ivars.
Usage: {name} [-location] EXPRESSION [thread NUMBER] [if CONDITION]
An ivar stays that of the object which the expression names now."""
    command(name, in_c=False)(watch)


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


@command("objc step", in_c=False)
def step(argument: str) -> None:
    """Step to the next line, or through objc_msgSend into the method that is sent.
Usage: objc step"""
    with gdb.with_parameter("suppress-cli-notifications", True):
        stepping.step()
    if gdb.selected_thread():
        gdb.execute("frame")


def finish_entering_send() -> None:
    """Where the runtime has line numbers, gdb's own step stops inside objc_msgSend.

    This is called after that command, which at the prompt returns before the program has stopped.
    """
    def on_stop(event: gdb.StopEvent) -> None:
        gdb.events.stop.disconnect(on_stop)
        if not isinstance(event, (gdb.BreakpointEvent, gdb.SignalEvent)):
            finish_entering_send()

    thread = gdb.selected_thread()
    if thread and thread.is_running():
        gdb.events.stop.connect(on_stop)
    elif thread and stepping.is_in_send():
        gdb.execute("objc step")


class IvarFunction(gdb.Function):  # type: ignore[misc]
    """$ivar(OBJECT, "NAME"): an ivar of the object."""

    def invoke(self, *arguments: gdb.Value) -> gdb.Value:
        if len(arguments) != 2:
            raise gdb.GdbError('Usage: $ivar(OBJECT, "NAME")')
        pointer, name = int(arguments[0]), arguments[1].string()
        ivar = values.find_ivar(pointer, name)
        if ivar is None:
            raise gdb.GdbError(f"{values.describe_pointer(pointer)} has no ivar {name}")
        return values.ivar_value(pointer, ivar)


class ExpressionFunction(gdb.Function):  # type: ignore[misc]
    """$objc("EXPRESSION"): its value as print gives it, for any other command."""

    def invoke(self, *arguments: gdb.Value) -> gdb.Value:
        if len(arguments) != 1:
            raise gdb.GdbError('Usage: $objc("EXPRESSION")')
        try:
            with expressions.as_c():
                return expressions.evaluate(arguments[0].string())
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from None


IvarFunction("ivar")
ExpressionFunction("objc")
_install_watch("watch", gdb.WP_WRITE, "changes")
_install_watch("rwatch", gdb.WP_READ, "is read")
_install_watch("awatch", gdb.WP_ACCESS, "is read or written")
gdb.events.breakpoint_created.connect(breakpoints.correct_condition)
gdb.events.breakpoint_modified.connect(breakpoints.correct_condition)
gdb.execute("define hookpost-step\n"
            f"python import {__name__}; {__name__}.finish_entering_send()\nend")
gdb.pretty_printers.append(values.find_printer)
