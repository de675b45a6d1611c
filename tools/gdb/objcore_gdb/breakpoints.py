"""Makes watchpoints and conditions read ivars from where they really are.

A watchpoint stops in any frame, so its ivars are those of the objects that it names when it is set.
A breakpoint's condition is evaluated afresh, by $objc, each time that it is reached.
"""

import re

import gdb

from . import expressions

_WATCH = re.compile(r"(?P<location>-l(?:ocation)?\s+)?(?:--\s+)?(?P<expression>.*?)"
                    r"(?P<rest>(?:\s+(?:thread|task|mask)\s+\S+)*(?:\s+if\b.*)?)", re.S)
_settled: dict[int, str] = {}  # the condition of each watchpoint, by number


def rewrite_watch(argument: str) -> str:
    """The argument of `watch`, as gdb.Breakpoint takes it."""
    parts = _WATCH.fullmatch(argument)
    assert parts  # it matches any text
    with expressions.watching():
        expression = expressions.rewrite(parts["expression"])
        if parts["location"]:
            value = gdb.parse_and_eval(expression)
            if value.address is None:
                raise gdb.error("Only a value that is in memory has a location.")
            expression = expressions.stand_in(value)
    return expression + parts["rest"]


def _settle(watchpoint: gdb.Breakpoint, condition: str) -> None:
    if _settled.get(watchpoint.number) == condition:
        return
    try:
        with expressions.watching():
            _settled[watchpoint.number] = expressions.rewrite(condition)
        watchpoint.condition = _settled[watchpoint.number]
    except gdb.error as error:
        print(f"{error} Watchpoint {watchpoint.number} is left without a condition.")
        watchpoint.condition = None


def _may_read_ivars(condition: str, address: int) -> bool:
    source = gdb.find_pc_line(address).symtab
    is_objective_c = source and source.filename.endswith((".m", ".mm"))
    return bool(is_objective_c and expressions.may_read_ivars(condition, gdb.block_for_pc(address)))


def correct_condition(breakpoint: gdb.Breakpoint) -> None:
    condition = breakpoint.condition if breakpoint.is_valid() else None
    if not condition or re.search(r"\$(objc|ivar)\b", condition):
        return
    if breakpoint.expression:
        _settle(breakpoint, condition)
    elif any(_may_read_ivars(condition, each.address) for each in breakpoint.locations):
        quoted = re.sub(r'["\\]', r"\\\g<0>", condition)
        breakpoint.condition = f'$objc("{quoted}")'
