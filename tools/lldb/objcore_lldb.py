"""Gives lldb a `po` for programs that run on objcore: `command script import` this file."""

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


def _ivar(target: lldb.SBTarget, pointer: int, name: str) -> int:
    cls = _call(target, "object_getClass", "unsigned long", f"{pointer}UL")
    ivar = _call(target, "class_getInstanceVariable", "unsigned long, const char *",
                 f'{cls}UL, "{name}"')
    if not ivar:
        raise ValueError(f"no variable or ivar is named {name}")
    return _call(target, "object_getIvar", "unsigned long, unsigned long", f"{pointer}UL, {ivar}UL")


def _evaluate(frame: lldb.SBFrame, target: lldb.SBTarget, expression: str) -> int:
    """Debug information has no ivar offsets, so `a->b` is read through the runtime."""
    owner, arrow, name = expression.rpartition("->")
    if arrow and name.strip().isidentifier():
        variable = frame.GetValueForVariablePath(owner.strip())
        is_structure = variable.IsValid() and not (
            variable.GetType().GetCanonicalType().GetTypeFlags() & lldb.eTypeIsObjC)
        if not is_structure:
            return _ivar(target, _evaluate(frame, target, owner.strip()), name.strip())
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
