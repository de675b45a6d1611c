"""Rewrites an Objective-C expression as one that gdb gets right.

gdb misplaces every ivar, and its own message sends assume other runtimes. So each ivar, property,
message and string literal is evaluated here, and gives way to a convenience variable.
"""

import itertools
import re

import gdb

from . import messages, values

_TOKEN = re.compile(r'''@?"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|->|\d[\w.]*|[\w$]+|\s+|.''', re.S)
_NAME = re.compile(r"[^\W\d][\w$]*")
_CLOSERS = {"(": ")", "[": "]"}
_numbers = itertools.cycle(range(256))


def _stand_in(value: gdb.Value) -> str:
    name = f"_objcore_{next(_numbers)}"
    gdb.set_convenience_variable(name, value if value.address is None else value.address)
    return f"${name}" if value.address is None else f"(*${name})"


def _group(tokens: list[str]) -> list[str]:
    """Takes the tokens up to the bracket that closes the one just taken."""
    depth = 1
    for index, token in enumerate(tokens):
        depth += (token in _CLOSERS) - (token in _CLOSERS.values())
        if not depth:
            inside, tokens[:index + 1] = tokens[:index], []
            return inside
    raise gdb.error("A bracket is not closed.")


def _message(tokens: list[str]) -> gdb.Value:
    # The receiver, then each argument; all but the last end in a word of the selector.
    pieces: list[list[str]] = [[]]
    while tokens:
        token = tokens.pop(0)
        if token == ":":
            pieces.append([])
        elif token in _CLOSERS:
            pieces[-1] += [token, *_group(tokens), _CLOSERS[token]]
        else:
            pieces[-1].append(token)
    texts = ["".join(piece).strip() for piece in pieces]
    split = [re.fullmatch(r"(.+?)\s*\b(\w+)", text, re.S) for text in texts[:-1] or texts]
    parts = [match.groups() for match in split if match]
    if len(parts) != len(split):
        raise gdb.error("That is not a message.")
    operands = [operand for operand, _ in parts] + texts[1:][-1:]
    selector = "".join(key + (":" if len(texts) > 1 else "") for _, key in parts)
    return messages.send(object_named(operands[0]), selector, list(map(rewrite, operands[1:])))


def _member(operand: str, operator: str, name: str) -> str:
    try:
        value = gdb.parse_and_eval(operand)
    except gdb.error:
        return operand + operator + name  # gdb will say what is wrong, if anything is
    is_pointer = values.is_object_pointer(value.type)
    if is_pointer or values.is_object_type(value.type):
        pointer = int(value if is_pointer else value.address)
        if is_pointer and operator == "." and (not pointer or messages.responds(pointer, name)):
            return _stand_in(messages.send(pointer, name, []))
        ivar = values.find_ivar(pointer, name)
        if ivar is None:
            raise gdb.error(f"{values.describe_pointer(pointer)} has no member named {name}.")
        return _stand_in(ivar)
    # It has been evaluated, so it must not be again if that could do anything.
    return (_stand_in(value) if re.search(r"[(=]|\+\+|--", operand) else operand) + operator + name


def _primary(token: str) -> str:
    if token.startswith('@"'):
        strings = object_named("NSString")
        return _stand_in(messages.send(strings, "stringWithUTF8String:", [token[1:]]))
    try:
        if _NAME.fullmatch(token) and not gdb.lookup_symbol(token)[0]:
            ivar = values.find_ivar(int(gdb.selected_frame().read_var("self")), token)
            return token if ivar is None else _stand_in(ivar)
    except (gdb.error, ValueError):
        pass  # not in a method
    return token


def _rewrite(tokens: list[str]) -> str:
    done, operand = "", ""  # `operand` is the postfix expression that ends the text so far
    while tokens:
        token = tokens.pop(0)
        following = next((each for each in tokens if not each.isspace()), "")
        if token.isspace() and (following in ("->", ".") or following == "[" and operand):
            continue
        if token in ("->", ".") and operand and _NAME.fullmatch(following):
            del tokens[:tokens.index(following) + 1]
            operand = _member(operand, token, following)
        elif token == "[" and (not operand or _is_cast(operand)):
            done, operand = done + operand, _stand_in(_message(_group(tokens)))
        elif token in _CLOSERS:
            if operand == "sizeof" or operand and _is_cast(operand):
                done, operand = done + operand, ""
            operand += token + _rewrite(_group(tokens)) + _CLOSERS[token]
        elif following == "*" and not done.endswith("struct ") and _is_class_name(token):
            done, operand = f"{done}{operand}struct {token}", ""
        elif re.match(r'[\w$"]|@"', token):
            done, operand = done + operand, _primary(token)
        else:
            done, operand = done + operand + token, ""
    return done + operand


def _is_class_name(token: str) -> bool:
    structure = values.structure_named(token) if _NAME.fullmatch(token) else None
    return bool(structure and values.is_object_type(structure))


def _is_cast(operand: str) -> bool:
    try:
        return operand[0] == "(" and bool(gdb.parse_and_eval(f"sizeof({operand}0)"))
    except gdb.error:
        return False


def rewrite(expression: str) -> str:
    return _rewrite(_TOKEN.findall(expression))


def object_named(expression: str) -> int:
    """An expression's value, or the class that has this name."""
    if not expression:
        raise gdb.error("Argument required (an object or a class).")
    try:
        value = gdb.parse_and_eval(rewrite(expression))
        return int(value.address if values.is_object_type(value.type) else value) % 2**64
    except gdb.error:
        cls = messages.call("objc_lookUpClass", expression) if _NAME.fullmatch(expression) else 0
        if not cls:
            raise
        return cls
