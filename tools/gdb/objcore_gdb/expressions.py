"""Rewrites an expression so that gdb finds each ivar in it where it really is.

Each `object->ivar`, and each bare ivar of `self`, becomes a convenience variable that points to it.
"""

import itertools
import re

import gdb

from . import values

_TOKEN = re.compile(r'''"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|->|[\w$]+|\s+|.''', re.S)
_NAME = re.compile(r"[\w$]+")
_OPENERS = {")": "(", "]": "["}


def _operand_start(tokens: list[str]) -> int:
    """Where the postfix expression that ends the list begins."""
    at = len(tokens)
    while at:
        if tokens[at - 1] in _OPENERS:
            closer, depth = tokens[at - 1], 0
            while at:
                at -= 1
                depth += (tokens[at] == closer) - (tokens[at] == _OPENERS[closer])
                if not depth:
                    break
            if not at or tokens[at - 1] == "sizeof" or not (
                    _NAME.fullmatch(tokens[at - 1]) or tokens[at - 1] == "]" or closer == "]"):
                return at
        elif at > 1 and tokens[at - 2] in ("->", "."):
            at -= 2
        else:
            return at - 1
    return 0


class _Rewriter:
    def __init__(self) -> None:
        self.tokens: list[str] = []
        self.numbers = itertools.count()

    def stand_in(self, value: gdb.Value) -> list[str]:
        name = f"_objcore_{next(self.numbers)}"
        gdb.set_convenience_variable(name, value if value.address is None else value.address)
        return [f"${name}"] if value.address is None else ["(", "*", f"${name}", ")"]

    def member(self, name: str) -> bool:
        start = _operand_start(self.tokens[:-1])
        operand = "".join(self.tokens[start:-1])
        # Asking for the type first evaluates nothing that is not an object.
        with gdb.with_parameter("language", "c"):
            type_ = gdb.parse_and_eval(f"(typeof({operand}) *)0").type.target()
        if not (values.is_object_pointer(type_) or values.is_object_type(type_)):
            return False
        value = gdb.parse_and_eval(operand)
        self.tokens[start:-1] = self.stand_in(value)
        pointer = value.address if values.is_object_type(type_) else value
        ivar = values.find_ivar(int(pointer), name)
        if ivar is not None:
            self.tokens[start:] = self.stand_in(ivar)
        return ivar is not None

    def bare(self, name: str) -> bool:
        symbol = gdb.lookup_symbol(name)[0]
        if symbol or name[0].isdigit() or name[0] == "$":
            return False
        ivar = values.find_ivar(int(gdb.selected_frame().read_var("self")), name)
        if ivar is not None:
            self.tokens += self.stand_in(ivar)
        return ivar is not None

    def add(self, token: str) -> None:
        if _NAME.fullmatch(token):
            while len(self.tokens) > 1 and self.tokens[-1].isspace() and self.tokens[-2] == "->":
                self.tokens.pop()
            is_member = self.tokens[-1:] in (["->"], ["."])
            try:
                if self.member(token) if is_member else self.bare(token):
                    return
            except (gdb.error, ValueError):
                pass  # gdb will say what is wrong, if anything is
        elif token == "->" and self.tokens and self.tokens[-1].isspace():
            self.tokens.pop()
        self.tokens.append(token)


def rewrite(expression: str) -> str:
    rewriter = _Rewriter()
    for token in _TOKEN.findall(expression):
        rewriter.add(token)
    return "".join(rewriter.tokens)


def evaluate(expression: str) -> gdb.Value:
    return gdb.parse_and_eval(rewrite(expression))
