"""Generates the mutants of a Python source, and compiles them in memory."""

from __future__ import annotations

import ast
import copy
import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path
from types import CodeType
from typing import Union

Function = Union[ast.FunctionDef, ast.AsyncFunctionDef]
FUNCTION_TYPES = (ast.FunctionDef, ast.AsyncFunctionDef)

NEGATED: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Eq: ast.NotEq, ast.Lt: ast.GtE, ast.Gt: ast.LtE, ast.Is: ast.IsNot, ast.In: ast.NotIn,
    ast.NotEq: ast.Eq, ast.GtE: ast.Lt, ast.LtE: ast.Gt, ast.IsNot: ast.Is, ast.NotIn: ast.In,
}  # fmt: skip
SHIFTED: dict[type[ast.cmpop], type[ast.cmpop]] = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
ARITHMETIC: dict[type[ast.operator], type[ast.operator]] = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult, ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv, ast.Pow: ast.Mult, ast.LShift: ast.RShift, ast.RShift: ast.LShift,
    ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd, ast.BitXor: ast.BitAnd,
}  # fmt: skip
LOGGING_CALL = re.compile(r"(?i)(^|[._])log(ger|ging)?\.(debug|info|warn|warning|error|exception|critical|log)$")
MAX_DIFF_SIDE_LENGTH = 100


@dataclass(frozen=True)
class Mutant:
    """The replacement of `node`, which only a test that executes one of `lines` can detect."""

    function: str
    kind: str
    node: ast.expr | ast.stmt
    replacement: ast.expr | ast.stmt
    lines: range


def is_inert(statement: ast.stmt) -> bool:
    """Return whether `statement` is a docstring, a placeholder, an assertion or a logging call."""
    if not isinstance(statement, ast.Expr):
        return isinstance(statement, (ast.Pass, ast.Assert))
    if isinstance(statement.value, ast.Call):
        return LOGGING_CALL.search(ast.unparse(statement.value.func)) is not None
    return isinstance(statement.value, ast.Constant)


def is_none(node: ast.expr | None) -> bool:
    return node is None or (isinstance(node, ast.Constant) and node.value is None)


def mutate_expression(node: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    """Yield the kind and the replacement of each mutation of `node` itself."""
    if isinstance(node, ast.Compare):
        for index, operator in enumerate(node.ops):
            for kind, table in (("comparison", NEGATED), ("boundary", SHIFTED)):
                if type(operator) in table:
                    operators = [*node.ops[:index], table[type(operator)](), *node.ops[index + 1 :]]
                    yield kind, ast.Compare(node.left, operators, node.comparators)
    elif isinstance(node, ast.BinOp) and type(node.op) in ARITHMETIC:
        yield "arithmetic", ast.BinOp(node.left, ARITHMETIC[type(node.op)](), node.right)
    elif isinstance(node, ast.BoolOp):
        yield "boolean", ast.BoolOp(ast.Or() if isinstance(node.op, ast.And) else ast.And(), node.values)
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, (ast.Not, ast.USub)):
        yield "boolean" if isinstance(node.op, ast.Not) else "arithmetic", node.operand
    elif isinstance(node, ast.Constant):
        if isinstance(node.value, bool):
            yield "constant", ast.Constant(not node.value)
        elif isinstance(node.value, (int, float)):
            yield "constant", ast.Constant(node.value + 1)
        elif isinstance(node.value, str):
            yield "constant", ast.Constant(f"XX{node.value}")


def mutate_statement(node: ast.stmt) -> Iterator[tuple[str, ast.stmt]]:
    """Yield the kind and the replacement of each mutation of `node` itself."""
    if isinstance(node, ast.Return) and not is_none(node.value):
        yield "return", ast.Return(ast.Constant(None))
    if isinstance(node, ast.AugAssign) and type(node.op) in ARITHMETIC:
        yield "arithmetic", ast.AugAssign(node.target, ARITHMETIC[type(node.op)](), node.value)
    is_assignment = isinstance(node, (ast.Assign, ast.AugAssign, ast.AnnAssign)) and node.value is not None
    if is_assignment or isinstance(node, (ast.Expr, ast.Raise, ast.Delete, ast.Break, ast.Continue)):
        yield "statement", ast.Pass()


def find_mutations(node: ast.AST, function: str, lines: range) -> Iterator[Mutant]:
    """Yield the mutants at or below `node`, whose statement is on `lines`. Nested definitions are omitted."""
    if isinstance(node, (*FUNCTION_TYPES, ast.ClassDef)) or type(node).__name__.startswith("Match"):
        # The cases of a match statement are mutated, but not their patterns.
        for case in getattr(node, "cases", []):
            yield from find_mutations(case, function, lines)
        return
    if isinstance(node, ast.stmt):
        if is_inert(node):
            return
        body = getattr(node, "body", None)
        lines = range(node.lineno, max(node.lineno + 1, body[0].lineno if body else (node.end_lineno or 0) + 1))
        yield from (Mutant(function, kind, node, new, lines) for kind, new in mutate_statement(node))
    elif isinstance(node, ast.expr):
        yield from (Mutant(function, kind, node, new, lines) for kind, new in mutate_expression(node))
    if isinstance(node, (ast.If, ast.IfExp)) and isinstance(node.test, (ast.Name, ast.Attribute, ast.Call)):
        yield Mutant(function, "boolean", node.test, ast.UnaryOp(ast.Not(), node.test), lines)
    # The wording of a message is not behaviour that a test must fix.
    if isinstance(node, ast.JoinedStr):
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                yield from find_mutations(part.value, function, lines)
    elif not isinstance(node, ast.Raise):
        for child in ast.iter_child_nodes(node):
            if child is not getattr(node, "annotation", None):
                yield from find_mutations(child, function, lines)


def find_functions(node: ast.AST, prefix: str = "") -> Iterator[tuple[str, Function]]:
    """Yield each function below `node`, with its qualified name."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, FUNCTION_TYPES):
            yield prefix + child.name, child
        is_scope = isinstance(child, (*FUNCTION_TYPES, ast.ClassDef))
        yield from find_functions(child, f"{prefix}{getattr(child, 'name', '')}." if is_scope else prefix)


def count_bindings(function: Function) -> Counter[str]:
    """Count the parameters, declarations and assignments of each name in `function`."""
    counts: Counter[str] = Counter()
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            counts[node.id] += 1
        elif isinstance(node, ast.arg):
            counts[node.arg] += 1
        elif isinstance(node, (ast.Global, ast.Nonlocal)):
            counts.update(node.names)
    return counts


def removes_only_binding(mutant: Mutant, binding_counts: Counter[str]) -> bool:
    """Return whether `mutant` leaves a variable undefined, which only shows that the function was called."""
    if mutant.kind != "statement" or not isinstance(mutant.node, (ast.Assign, ast.AnnAssign)):
        return False
    nodes = ast.walk(mutant.node.targets[0] if isinstance(mutant.node, ast.Assign) else mutant.node.target)
    return any(isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store) and binding_counts[n.id] == 1 for n in nodes)


def mutate_function(name: str, function: Function) -> Iterator[Mutant]:
    statements = [statement for statement in function.body if not is_inert(statement)]
    binding_counts = count_bindings(function)
    mutants = [mutant for statement in statements for mutant in find_mutations(statement, name, range(0))]
    yield from (mutant for mutant in mutants if not removes_only_binding(mutant, binding_counts))
    # A test that catches "return None" catches an empty body too, and would get credit twice.
    if any(mutant.kind == "return" for mutant in mutants):
        return
    if len(statements) > 1 or any(hasattr(statement, "body") for statement in statements):
        lines = range(statements[0].lineno, (function.end_lineno or 0) + 1)
        yield Mutant(name, "body", statements[0], ast.Return(None), lines)


class Replacer(ast.NodeTransformer):
    """Applies a mutant. The original stays as dead code, so that closures and generators keep their structure."""

    def __init__(self, mutant: Mutant) -> None:
        self.mutant = mutant

    def visit(self, node: ast.AST) -> ast.AST:
        if node is not self.mutant.node:
            return self.generic_visit(node)
        original, replacement = self.mutant.node, ast.copy_location(copy.copy(self.mutant.replacement), node)
        if isinstance(original, ast.expr) and isinstance(replacement, ast.expr):
            return ast.copy_location(ast.IfExp(ast.Constant(True), replacement, original), node)
        assert isinstance(original, ast.stmt) and isinstance(replacement, ast.stmt)
        return ast.copy_location(ast.If(ast.Constant(True), [replacement], [original]), node)


def format_one_line(node: ast.AST) -> str:
    text = ast.unparse(node).partition("\n")[0]
    return text if len(text) <= MAX_DIFF_SIDE_LENGTH else f"{text[:MAX_DIFF_SIDE_LENGTH]}..."


def format_diff(mutant: Mutant) -> str:
    original = "the function's body" if mutant.kind == "body" else format_one_line(mutant.node)
    return f"{original} -> {format_one_line(ast.fix_missing_locations(copy.copy(mutant.replacement)))}"


class Source:
    """A parsed source file."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.tree = ast.parse(decode_source(Path(path).read_bytes()), path)

    def sample_mutants(self, executed_lines: set[int], line_ranges: list[list[int]], limit: int) -> list[Mutant]:
        """Return at most `limit` mutants of the `executed_lines` within `line_ranges`, evenly over the functions."""
        mutants = [
            mutant
            for name, function in find_functions(self.tree)
            if any(first <= function.lineno <= last for first, last in line_ranges)
            for mutant in mutate_function(name, function)
            if executed_lines.intersection(mutant.lines)
        ]
        digests = [hashlib.sha256(ascii((m.function, format_diff(m))).encode()).digest() for m in mutants]
        counts: Counter[str] = Counter()
        ranks = []
        for digest, index in sorted(zip(digests, range(len(mutants)))):
            counts[mutants[index].function] += 1
            ranks.append((counts[mutants[index].function], digest, index))
        return [mutants[index] for index in sorted(index for _, _, index in sorted(ranks)[:limit])]

    def compile_mutant(self, mutant: Mutant | None) -> CodeType:
        """Compile `mutant`, or for None the control: different bytecode with the same behaviour.

        This modifies the tree, so call it once, in a forked process.
        """
        if mutant is None:
            for _, function in find_functions(self.tree):
                index = 0 if ast.get_docstring(function) is None else 1
                function.body.insert(index, ast.Expr(ast.List([ast.Constant("control")], ast.Load())))
        else:
            # Only the enclosing top-level statement is visited.
            for index, statement in enumerate(self.tree.body):
                if statement.lineno <= mutant.node.lineno <= (statement.end_lineno or 0):
                    replaced = ast.fix_missing_locations(Replacer(mutant).visit(statement))
                    assert isinstance(replaced, ast.stmt)
                    self.tree.body[index] = replaced
        tree = ast.fix_missing_locations(self.tree) if mutant is None else self.tree
        return compile(tree, self.path, "exec", dont_inherit=True)
