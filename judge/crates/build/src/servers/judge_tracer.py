"""Puts a counter before each statement of a script. `run/src/trace.rs` has the layout of a trace.

A probe is known by its line.
"""

from __future__ import annotations

import ast
import builtins
import mmap
import operator

MOST_PROBES = 1 << 14
MOST_COMPARISONS = 1 << 10
COMPARISONS_OF_A_PROBE = 3
# Places in the trace, in words.
COMPARISONS = 2
HITS = COMPARISONS + 3 * MOST_COMPARISONS
# A function with such a name may be called by code that is not the script's.
CALLBACKS = ("__", "read", "write", "flush", "run")
SIGNS = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}


class Tracer(ast.NodeTransformer):
    def __init__(self, path: str, script: ast.Module) -> None:
        with open(path, "r+b") as file:
            self.words = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
        nodes = list(ast.walk(script))
        self.used = {node.id for node in nodes if isinstance(node, ast.Name)}
        self.used |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        self.comparisons: dict[int, int] = {}
        self.words[0] = 0
        vars(builtins).update(_judge_trace=self.words, _judge_compare=self.compare)

    def compare(self, line: int, sign: str, left: object, right: object) -> object:
        if type(left) is int and type(right) is int and left != right:
            seen = self.comparisons[line] = self.comparisons.get(line, 0) + 1
            if seen <= COMPARISONS_OF_A_PROBE and max(abs(left), abs(right)) < 1 << 63:
                self.note_comparison(line, left, right)
        return getattr(operator, sign)(left, right)

    def note_comparison(self, *words: int) -> None:
        count = self.words[1]
        if count < MOST_COMPARISONS:
            for place, word in enumerate(words, COMPARISONS + 3 * count):
                self.words[place] = word
            self.words[1] = count + 1

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        sign = SIGNS.get(type(node.ops[0]))
        if len(node.ops) > 1 or sign is None:
            return node
        arguments = [ast.Constant(node.lineno), ast.Constant(sign), node.left, node.comparators[0]]
        call = ast.Call(ast.Name("_judge_compare", ast.Load()), arguments, [])
        return ast.copy_location(call, node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """The unused part of a template is no place to look."""
        is_used = node.name in self.used or node.name.startswith(CALLBACKS) or node.decorator_list
        return self.generic_visit(node) if is_used else node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        for field, block in ast.iter_fields(node):
            if isinstance(block, list) and block and isinstance(block[0], ast.stmt):
                setattr(node, field, [each for it in block for each in self.counted(it)])
        return node

    def counted(self, statement: ast.stmt) -> list[ast.stmt]:
        # Nothing may come before these.
        is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        is_future = isinstance(statement, ast.ImportFrom) and statement.module == "__future__"
        count = self.words[0]
        if is_text or is_future or count == MOST_PROBES:
            return [statement]
        self.words[0] = count + 1
        self.words[HITS + 2 * count] = statement.lineno
        counter = ast.parse(f"_judge_trace[{HITS + 2 * count + 1}] += 1").body[0]
        return [counter, statement]


def instrument(script: ast.Module, path: str) -> None:
    """`path` names the trace."""
    ast.fix_missing_locations(Tracer(path, script).visit(script))
