"""Gives lldb a `po` for programs that run on objcore: `command script import` this file."""

import re

import lldb

LONGEST_TEXT = 1 << 24


def _options() -> lldb.SBExpressionOptions:
    options = lldb.SBExpressionOptions()
    options.SetLanguage(lldb.eLanguageTypeC_plus_plus)
    options.SetIgnoreBreakpoints(True)
    options.SetUnwindOnError(True)
    options.SetSuppressPersistentResult(True)
    return options


def _function(target: lldb.SBTarget, name: str) -> int:
    for context in target.FindSymbols(name, lldb.eSymbolTypeCode):
        return int(context.GetSymbol().GetStartAddress().GetLoadAddress(target))
    raise ValueError("objcore's runtime is not loaded")


def _call(target: lldb.SBTarget, name: str, types: str, arguments: str) -> int:
    code = f"((unsigned long (*)({types})){_function(target, name)}UL)({arguments})"
    # In no frame's context: lldb cannot compile in a method's without Apple's runtime.
    result = target.EvaluateExpression(code, _options())
    if result.GetError().Fail():
        raise ValueError(result.GetError().GetCString())
    return int(result.GetValueAsUnsigned())


def _is_object(target: lldb.SBTarget, encoding: int) -> bool:
    code = encoding and target.GetProcess().ReadUnsignedFromMemory(encoding, 1, lldb.SBError())
    return chr(code) in "@#"


def _ivar(target: lldb.SBTarget, pointer: int, name: str) -> int:
    cls = _call(target, "object_getClass", "unsigned long", f"{pointer}UL")
    ivar = _call(target, "class_getInstanceVariable", "unsigned long, const char *",
                 f'{cls}UL, "{name}"')
    if not ivar:
        raise ValueError(f"no variable or ivar is named {name}")
    if not _is_object(target, _call(target, "ivar_getTypeEncoding", "unsigned long", f"{ivar}UL")):
        raise ValueError(f"the ivar {name} is not an object")
    return _call(target, "object_getIvar", "unsigned long, unsigned long", f"{pointer}UL, {ivar}UL")


def _send(target: lldb.SBTarget, receiver: int, name: str) -> int:
    """For a method that takes nothing and returns an object."""
    if not receiver:
        return 0
    pair = "unsigned long, unsigned long"
    cls = _call(target, "object_getClass", "unsigned long", f"{receiver}UL")
    selector = _call(target, "sel_registerName", "const char *", f'"{name}"')
    method = _call(target, "class_getInstanceMethod", pair, f"{cls}UL, {selector}UL")
    types = _call(target, "method_getTypeEncoding", "unsigned long", f"{method}UL")
    if not _is_object(target, types):
        raise ValueError(f"there is no method {name} that returns an object")
    return _call(target, "objc_msgSend", pair, f"{receiver}UL, {selector}UL")


def _evaluate(frame: lldb.SBFrame, target: lldb.SBTarget, expression: str) -> int:
    """lldb knows neither where ivars are nor how to send here, so the runtime is asked."""
    if message := re.fullmatch(r"\[\s*(.+?)\s*\b(\w+)\s*\]", expression):
        return _send(target, _evaluate(frame, target, message[1]), message[2])
    if member := re.fullmatch(r"(.+?)\s*(->|\.)\s*([^\W\d]\w*)", expression):
        variable = frame.GetValueForVariablePath(member[1])
        flags = variable.GetType().GetCanonicalType().GetTypeFlags()
        if not variable.IsValid() or flags & lldb.eTypeIsObjC:
            read = _ivar if member[2] == "->" else _send
            return read(target, _evaluate(frame, target, member[1]), member[3])
    if expression.isidentifier() and not frame.FindVariable(expression).IsValid():
        if not target.FindFirstGlobalVariable(expression).IsValid():
            cls = _call(target, "objc_lookUpClass", "const char *", f'"{expression}"')
            return cls or _ivar(target, frame.FindVariable("self").GetValueAsUnsigned(), expression)
    value = frame.GetValueForVariablePath(expression)
    if not value.IsValid() or value.GetError().Fail():
        value = frame.EvaluateExpression(expression, _options())
    if value.GetError().Fail():
        raise ValueError(value.GetError().GetCString())
    return int(value.GetValueAsUnsigned())


def print_object(debugger: lldb.SBDebugger, expression: str, context: lldb.SBExecutionContext,
                 result: lldb.SBCommandReturnObject, session: dict[str, object]) -> None:
    """Print an object's description. Usage: po EXPRESSION"""
    target, frame = context.GetTarget(), context.GetFrame()
    try:
        if not frame.IsValid():
            raise ValueError("the program is not stopped")
        pointer = _evaluate(frame, target, expression.strip())
        text = _call(target, "objc_describeForDebugger", "unsigned long", f"{pointer}UL")
        process = context.GetProcess()
        result.AppendMessage(process.ReadCStringFromMemory(text, LONGEST_TEXT, lldb.SBError()))
    except ValueError as error:
        result.SetError(str(error))


def __lldb_init_module(debugger: lldb.SBDebugger, session: dict[str, object]) -> None:
    debugger.HandleCommand("command unalias po")
    debugger.HandleCommand(f"command script add -f {__name__}.print_object po")
