"""Read Python functions: to show them to a student, and to point at a line in them."""

import ast
import dis
import inspect
import linecache
import textwrap
from collections.abc import Callable
from typing import Any

from ..guard import Place

Function = Callable[..., Any]


def header(function: Function) -> str:
    """Return the `def` line without type annotations, which a beginner has not met."""
    parameters = inspect.signature(function).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    return f"def {function.__name__}{bare}:"


def listing(function: Function, *, stub: bool = False) -> str:
    """Return the function's source. A stub has `...` in place of all but the docstring."""
    source = textwrap.dedent(inspect.getsource(function))
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    first = definition.body[0]
    lines = source.splitlines()
    indent = " " * first.col_offset if first.lineno > definition.lineno else "    "
    lines[first.lineno - 1] = indent + lines[first.lineno - 1][first.col_offset :]
    if stub:
        docstring = lines[first.lineno - 1 : first.end_lineno] if function.__doc__ else []
        return "\n".join([header(function), *docstring, indent + "..."])
    return "\n".join([header(function), *lines[first.lineno - 1 :]])


def is_stub(function: Function) -> bool:
    """Say whether the function's body is only a docstring, `...` or `pass`."""
    idle = {"RESUME", "NOP", "RETURN_VALUE"}
    return inspect.isfunction(function) and all(
        step.opname in idle or ("_CONST" in step.opname and step.argval in (None, ...))
        for step in dis.get_instructions(function)
    )


def uses_caret(function: Function) -> bool:
    """Say whether the function uses `^`, also inside a comprehension."""

    def within(code: object) -> bool:
        return inspect.iscode(code) and any(
            step.argrepr == "^" or within(step.argval) for step in dis.get_instructions(code)
        )

    return within(getattr(function, "__code__", None))


def quote(place: Place) -> str:
    """Name a line as a student would find it, and give its text."""
    code, number = place
    text = linecache.getline(code.co_filename, number).strip()
    name = code.co_qualname.partition(".<locals>")[0]
    return f"{name}, line {number}: {text}".removesuffix(": ")


def stuck_loop(stack: list[Place]) -> Place | None:
    """Find the outermost `while` that these lines are inside, or else the outermost `for`."""
    for loop in (ast.While, ast.For):
        for code, number in stack:
            try:
                lines, start = inspect.getsourcelines(code)
                tree = ast.parse(textwrap.dedent("".join(lines)))
            except (OSError, SyntaxError):  # no source, or a part of a line such as a lambda
                continue
            for node in ast.walk(ast.increment_lineno(tree, start - 1)):
                if isinstance(node, loop) and node.lineno <= number <= (node.end_lineno or 0):
                    return code, node.lineno
    return None
