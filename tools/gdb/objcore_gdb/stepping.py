"""Steps to the next line, or through a message send into the method that it reaches."""

import os

import gdb

from . import runtime

# Instructions in these are followed one by one: they end by jumping to what was really called.
_DISPATCHERS = ("objc_msgSend", "_objc_msgForward", "_dl_runtime_resolve")
_RUNTIME_LIBRARIES = ("libobjcore.so", "libobjc.so")


def _quietly(command: str) -> None:
    gdb.execute(command, to_string=True)


def _line(frame: gdb.Frame) -> int:
    return int(frame.find_sal().line)


def _is_dispatching() -> bool:
    pc = int(gdb.selected_frame().pc())
    symbol = runtime.symbol_at(pc)
    return not symbol or "@plt" in symbol or "@got" in symbol or symbol.startswith(_DISPATCHERS)


def is_in_send() -> bool:
    return runtime.symbol_at(int(gdb.newest_frame().pc())).startswith("objc_msgSend")


def _has_source() -> bool:
    frame = gdb.selected_frame()
    library = os.path.basename(gdb.solib_name(int(frame.pc())) or "")
    return _line(frame) != 0 and not library.startswith(_RUNTIME_LIBRARIES)


def _pass_prologue() -> None:
    frame = gdb.selected_frame()
    function = frame.function()
    if function and int(function.value().address) == frame.pc():
        _quietly("step")


def step() -> None:
    stops: list[gdb.StopEvent] = []

    def is_interrupted() -> bool:
        return not gdb.selected_thread() or any(
            isinstance(stop, (gdb.BreakpointEvent, gdb.SignalEvent)) for stop in stops[-1:])

    def run(command: str) -> bool:
        _quietly(command)
        return not is_interrupted()

    gdb.newest_frame().select()
    home = gdb.selected_frame()
    line = _line(home)
    gdb.events.stop.connect(stops.append)
    try:
        while _is_dispatching() or gdb.selected_frame() == home or not _has_source():
            here = gdb.selected_frame()
            if here == home and not _is_dispatching() and _line(here) not in (0, line):
                return
            if not home.is_valid() and not _is_dispatching():
                return
            command = "nexti" if _is_dispatching() else "stepi" if here == home else "finish"
            if not run(command):
                return
        _pass_prologue()
    finally:
        gdb.events.stop.disconnect(stops.append)
