"""Rewrites an Objective-C expression as one that gdb gets right.

gdb misplaces every ivar, and its own message sends assume other runtimes. So each ivar, property,
message, subscript and literal is evaluated here, and gives way to a convenience variable.
"""

import contextlib
import itertools
import re
from collections.abc import Iterator

import gdb

from . import messages, runtime, values

_TOKEN = re.compile(
    r"""@?"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|@selector\([\w:]+\)|@-?\d+(?:\.\d+)?"""
    r"|->|\+\+|--|(?:<<|>>|[-+*/%&|^=!<>])=|\d[\w.]*|[\w$]+|\s+|.", re.S)
_NAME = re.compile(r"[^\W\d][\w$]*")
_ASSIGNMENT = re.compile(r"(<<|>>|[-+*/%&|^])?=|\+\+|--")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MACROS = {"YES": "1", "NO": "0", "nil": "0", "Nil": "0", "NULL": "0"}
_passing_names = (f"_objcore_{number}" for number in itertools.cycle(range(256)))
_lasting_names = (f"_object{number}" for number in itertools.count(1))
_is_watching = False


@contextlib.contextmanager
def watching() -> Iterator[None]:
    """gdb will keep the result, so its variables must last, and none may hold a mere copy."""
    global _is_watching
    _is_watching = True
    try:
        with as_c():
            yield
    finally:
        _is_watching = False


def stand_in(value: gdb.Value) -> str:
    name = next(_lasting_names if _is_watching else _passing_names)
    gdb.set_convenience_variable(name, value if value.address is None else value.address)
    return f"${name}" if value.address is None else f"(*${name})"


def _send(receiver: int, selector: str, arguments: list[str]) -> str:
    if _is_watching:
        raise gdb.error(f"A watchpoint follows ivars, and {selector} is a message.")
    return stand_in(messages.send(receiver, selector, arguments))


def _ivar(pointer: int, ivar: runtime.Ivar) -> str:
    place, field = values.ivar_place(pointer, ivar)
    return f"{stand_in(place)}->{field.name}" if field else stand_in(place.dereference())


def _group(tokens: list[str]) -> list[str]:
    """Takes the tokens up to the bracket that closes the one just taken."""
    depth = 1
    for index, token in enumerate(tokens):
        depth += (token in _CLOSERS) - (token in _CLOSERS.values())
        if not depth:
            inside, tokens[:index + 1] = tokens[:index], []
            return inside
    raise gdb.error("A bracket is not closed.")


def _split(text: str, separator: str) -> list[str]:
    """At each separator that is outside any bracket."""
    pieces, tokens = [""], _TOKEN.findall(text)
    while tokens:
        token = tokens.pop(0)
        if token == separator:
            pieces.append("")
        elif token in _CLOSERS:
            pieces[-1] += "".join([token, *_group(tokens), _CLOSERS[token]])
        else:
            pieces[-1] += token
    return [piece.strip() for piece in pieces]


def _message(text: str) -> str:
    # The receiver, then each argument; all but the last end in a word of the selector.
    texts = _split(text, ":")
    split = [re.fullmatch(r"(.+?)\s*\b(\w+)", text, re.S) for text in texts[:-1] or texts]
    parts = [match.groups() for match in split if match]
    if len(parts) != len(split):
        raise gdb.error("That is not a message.")
    has_arguments = len(texts) > 1
    receiver, *arguments = [operand for operand, _ in parts]
    arguments += _split(texts[-1], ",") if has_arguments else []
    selector = "".join(key + ":" * has_arguments for _, key in parts)
    return _send(object_named(receiver), selector, list(map(rewrite, arguments)))


def _evaluate_operand(operand: str) -> tuple[gdb.Value | None, str]:
    """Its value, and a text for it that will not repeat whatever finding that out did."""
    try:
        value = gdb.parse_and_eval(operand)
        if value.type.strip_typedefs().code == gdb.TYPE_CODE_PTR:
            value.fetch_lazy()
    except gdb.error:
        return None, operand  # gdb will say what is wrong, if anything is
    return value, stand_in(value) if re.search(r"[\w)]\s*\(|=|\+\+|--", operand) else operand


def _member(operand: str, operator: str, name: str, is_assigned: bool) -> str:
    value, operand = _evaluate_operand(operand)
    is_pointer = value is not None and values.is_object_pointer(value.type)
    if value is None or not (is_pointer or values.is_object_type(value.type)):
        return operand + operator + name
    pointer = int(value if is_pointer else value.address)
    if is_pointer and operator == "." and (not pointer or messages.responds(pointer, name)):
        if is_assigned:
            raise gdb.error(f"To change the property {name}, send its setter.")
        return _send(pointer, name, [])
    if not pointer and _is_watching:
        raise gdb.error(f"The object whose {name} would be watched is nil.")
    if not pointer:
        return operand + operator + name  # an error, unless && or ?: passes over it
    ivar = values.find_ivar(pointer, name)
    if ivar is None:
        raise gdb.error(f"{values.describe_pointer(pointer)} has no member named {name}.")
    return _ivar(pointer, ivar)


def _subscript(operand: str, index: str, is_assigned: bool) -> str:
    value, operand = _evaluate_operand(operand)
    if value is None or not values.is_object_pointer(value.type):
        return f"{operand}[{index}]"
    if is_assigned:
        raise gdb.error("To change a collection, send it a message.")
    keyed = "objectForKeyedSubscript:"
    is_keyed = int(value) and messages.responds(int(value), keyed)
    return _send(int(value), keyed if is_keyed else "objectAtIndexedSubscript:", [index])


def _literal(token: str) -> str:
    text = token[1:]
    if text.startswith("selector"):
        selector = messages.call("sel_registerName", text[len("selector("):-1])
        return stand_in(values.as_pointer(selector, "objc_selector"))
    if text.startswith('"'):
        return _send(object_named("NSString"), "stringWithUTF8String:", [text])
    maker = "numberWithDouble:" if "." in text else "numberWithLong:"
    return _send(object_named("NSNumber"), maker, [text])


def _locals(block: gdb.Block | None) -> set[str]:
    names: set[str] = set()
    while block and not block.is_static and not block.is_global:
        names.update(symbol.name for symbol in block)
        block = None if block.function else block.superblock
    return names


def _name(token: str) -> str:
    """An ivar of self hides any global, such as one of the C library's own."""
    try:
        frame = gdb.selected_frame()
        if _NAME.fullmatch(token) and token not in _locals(frame.block()):
            pointer = int(frame.read_var("self"))
            if ivar := values.find_ivar(pointer, token):
                return _ivar(pointer, ivar)
    except (RuntimeError, ValueError):
        pass  # not in a method
    return _MACROS.get(token, token)


def _next(tokens: list[str]) -> str:
    return next((each for each in tokens if not each.isspace()), "")


def _rewrite(tokens: list[str]) -> str:
    done, operand = "", ""  # `operand` is the postfix expression that ends the text so far

    def is_assigned() -> bool:
        return bool(_ASSIGNMENT.fullmatch(_next(tokens)))

    while tokens:
        token = tokens.pop(0)
        following = _next(tokens)
        if token.isspace() and operand and (following in ("->", ".", "[") or following[:1] == "@"):
            continue
        if token in ("->", ".") and operand and _NAME.fullmatch(following):
            del tokens[:tokens.index(following) + 1]
            operand = _member(operand, token, following, is_assigned())
        elif token == "[" and (not operand or _is_cast(operand)):
            done, operand = done + operand, _message("".join(_group(tokens)))
        elif token == "[":
            index = _rewrite(_group(tokens))
            operand = _subscript(operand, index, is_assigned())
        elif token in _CLOSERS:
            if operand == "sizeof" or operand and _is_cast(operand):
                done, operand = done + operand, ""
            operand += token + _rewrite(_group(tokens)) + _CLOSERS[token]
        elif following == "*" and not done.endswith("struct ") and _is_class_name(token):
            done, operand = f"{done}{operand}struct {token}", ""
        elif re.match("@.", token) and (not operand or _is_cast(operand)):  # else gdb's operator
            done, operand = done + operand, _literal(token)
        elif re.match(r'[\w$"]', token):
            done, operand = done + operand, _name(token)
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


@contextlib.contextmanager
def as_c() -> Iterator[None]:
    """For rewriting, and for using the result: in Objective-C mode gdb cannot cast to a class."""
    if gdb.current_language() != "objective-c":
        yield
        return
    with gdb.with_parameter("language", "c"):
        yield


def rewrite(expression: str) -> str:
    """Other languages than C's family are left alone."""
    is_c = gdb.current_language() in ("c", "c++", "asm", "minimal")
    return _rewrite(_TOKEN.findall(expression)) if is_c else expression


def evaluate(expression: str) -> gdb.Value:
    """An expression's value, or the class that has this name."""
    if not expression:
        raise gdb.error("Argument required (an object or a class).")
    try:
        return gdb.parse_and_eval(_rewrite(_TOKEN.findall(expression)))
    except gdb.error:
        cls = messages.call("objc_lookUpClass", expression) if _NAME.fullmatch(expression) else 0
        if not cls:
            raise
        return values.as_pointer(cls, "objc_class")


def object_named(expression: str) -> int:
    return values.address_of_object(evaluate(expression))


def may_read_ivars(expression: str, block: gdb.Block) -> bool:
    """Judged without running anything, for an expression that will be evaluated in `block`."""
    tokens, names = _TOKEN.findall(expression), _locals(block)
    has_other_names = any(_NAME.fullmatch(token) and token not in names for token in tokens)
    return "->" in tokens or "." in tokens or "self" in names and has_other_names
