"""Text to expression. Python's parser does the grammar; nothing is ever run.

`parse("2*x^2")` gives `Call("multiply", (Number(2), Call("power", (Name("x"), Number(2)))))`.
"""

import ast
import re
from unicodedata import normalize

from revsite import i18n, limits
from revsite.message_formatting import counted
from revsite.solver.expressions.misreadings import check_spelling, unknown_function
from revsite.solver.expressions.nodes import Call, Expression, Name, Number, call, number
from revsite.solver.numbers import word_values
from revsite.solver.numbers.exact import DECIMAL, LimitError, decimal, too_many_digits
from revsite.solver.numbers.typo_hints import remedy
from revsite.solver.operations.array_operations import JOINS, SETTINGS
from revsite.solver.operations.table import OPERATIONS
from revsite.solver.statement_and_errors import SolveError

NAME = r"[^\W\d]\w*"
RESERVED = ("and", "or", "not", "if", "else", "None", "True", "False")
PROPERTIES = {"T": "transpose", "shape": "shape", "size": "size", "ndim": "ndim"}
FUNCTIONS = {
    spelling: name
    for name, row in OPERATIONS.items()
    for spelling in (name, *row.aliases)
    if row.operands[1] and name.isidentifier() and name not in ("list", "slice", "index")
}
# Wraps a call that has two common readings. Its keywords are the arguments, as they were typed.
AMBIGUOUS = "ambiguous"
# The ° of `30°`.
DEGREE_SIGN = "degree_sign"
# `to(v, "m/s")`, with the unit as its keyword.
CONVERT = "to"
TRIGONOMETRIC = ("sin", "cos", "tan")
INVERSE_TRIGONOMETRIC = ("asin", "acos", "atan", "atan2")
SPREADS = ("std", "var", "cov")

_TOKEN = re.compile(
    rf"(?P<number>{DECIMAL})|(?P<name>{NAME}(?:\.\w+)*)|(?P<property>(?:\.{NAME})+|°)"
    r"""|(?P<word>'[^']*'|"[^"]*")|(?P<sign>\*\*|//|[<>=!]=|[-+*×·/%@<>=,:()\[\]&|~])|(?P<other>\S)"""
)
_TYPOGRAPHY = str.maketrans(
    {"^": "**", "−": "-", "–": "-", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
    | {"⋅": "·", "º": "°"}
)
# A⁻¹ would be taken entry by entry, so only a number may have a raised minus.
_RAISED = re.compile("(?:(?<=[0-9])⁻)?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_PRODUCT_SIGNS = ("×", "·")
_QUOTED = re.compile(r"""('[^']*'|"[^"]*")""")
_LIBRARY = re.compile(r"(?:(?:np|numpy|math)\.)?(?:linalg\.)?")
_TORCH_OPTIONS = {"dim": "axis", "keepdim": "keepdims", "correction": "ddof"}
_SIGNS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.Div: "divide",
    ast.Pow: "power",
    ast.FloorDiv: "floor_divide",
    ast.Mod: "mod",
    ast.MatMult: "matmul",
    ast.Lt: "less",
    ast.LtE: "less_equal",
    ast.Gt: "greater",
    ast.GtE: "greater_equal",
    ast.Eq: "equal",
    ast.NotEq: "not_equal",
    ast.And: "logical_and",
    ast.BitAnd: "logical_and",
    ast.Or: "logical_or",
    ast.BitOr: "logical_or",
    ast.Not: "logical_not",
    ast.Invert: "logical_not",
    ast.USub: "negative",
}
_NONE = Call("None", ())
_SIDES = {_NONE: 0, Number(word_values.word("left")): -1, Number(word_values.word("right")): 1}


@i18n.cached(4096)
def parse(text: str, marked: bool = False) -> Expression:
    """Names are left as written, dots included, for `evaluation.bind` to look up.

    `log` is natural and angles are radians, as in calculus. If `marked`, whatever has two common
    readings is left as `AMBIGUOUS` or `DEGREE_SIGN` instead, for `reading.read` to settle.
    """
    if len(text) > limits.EXPRESSION_CHARACTERS:
        raise LimitError(
            f"this expression is longer than {limits.EXPRESSION_CHARACTERS:,} characters",
            "Split it into named steps.",
        )
    source, words, product_signs = _disguised(text)
    try:
        tree = ast.parse(source, mode="eval")
    except (RecursionError, MemoryError):
        raise _too_deep() from None
    except SyntaxError as error:
        raise (_too_deep() if "nested" in error.msg else _unreadable(text)) from None
    return _Reader(text, words, product_signs, marked).read(tree.body, 0)


def _disguised(text: str) -> tuple[str, dict[str, str], list[int]]:
    """Swaps each name and number for a plain name, so Python can neither round nor reserve it.

    Also gives what each plain name stands for, and the columns of the * that were × or ·.
    """
    pieces = _QUOTED.split(text)
    pieces[::2] = [
        _RAISED.sub(lambda run: f"^({normalize('NFKC', run[0])})", piece).translate(_TYPOGRAPHY)
        for piece in pieces[::2]
    ]
    plain = "".join(pieces)
    check_spelling(text, _QUOTED.sub("''", plain))
    source, words, product_signs = "", {}, []
    for index, token in enumerate(_TOKEN.finditer(plain)):
        if token.lastgroup == "other":
            fix = "Write arithmetic as on a calculator, such as sqrt(x^2 + 1) / 2, not as TeX."
            fix = "Write factorial(n)." if token[0] == "!" else fix
            raise SolveError(
                f'"{token[0]}" has no meaning in the expression "{text}"', remedy(text, fix)
            )
        if token[0] in _PRODUCT_SIGNS:
            product_signs.append(len(source))
            source += "* "
        elif token.lastgroup == "sign" or token[0] in RESERVED:
            source += f"{token[0]} "
        else:
            words[f"w{index}"] = f"'{token[0][1:-1]}'" if token["word"] else token[0]
            source += f".w{index} " if token.lastgroup == "property" else f"w{index} "
    return source, words, product_signs


def _unreadable(text: str) -> SolveError:
    return SolveError(
        f'cannot read the expression "{text}"',
        remedy(
            text, "Check the brackets, write * for every product (2*x), and a point for decimals."
        ),
    )


def _too_deep() -> SolveError:
    return LimitError(
        f"this expression is more than {limits.EXPRESSION_DEPTH} operations deep",
        "Split it into named steps.",
    )


class _Reader:
    def __init__(
        self, text: str, words: dict[str, str], product_signs: list[int], marked: bool
    ) -> None:
        self.text, self.words = text, words
        self.product_signs, self.marked = product_signs, marked

    def read(self, node: ast.expr | None, depth: int) -> Expression:
        if depth > limits.EXPRESSION_DEPTH:
            raise _too_deep()
        depth += 1
        match node:
            case None | ast.Constant(value=None):
                return _NONE
            case ast.Constant(value=bool(truth)):
                return number(int(truth))
            case ast.Name(id=word):
                return self.word(self.words[word])
            case ast.UnaryOp(op=ast.UAdd(), operand=operand):
                return self.read(operand, depth)
            case ast.UnaryOp(op=sign, operand=operand):
                inner = self.read(operand, depth)
                if isinstance(sign, ast.USub) and isinstance(inner, Number):
                    return Number(-inner.value)
                return call(_SIGNS[type(sign)], inner)
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _SIGNS:
                binary = call(_SIGNS[type(sign)], self.read(left, depth), self.read(right, depth))
                between = range(left.end_col_offset or 0, right.col_offset)
                if any(column in between for column in self.product_signs):
                    return self.ambiguous(binary, [left, right])
                return binary
            case ast.BoolOp(op=sign, values=values):
                return call(_SIGNS[type(sign)], *self.all(values, depth))
            case ast.Compare(left=left, ops=signs, comparators=rest) if len(signs) <= 2:
                sides = self.all([left, *rest], depth)
                tests = [call(_SIGNS[type(s)], *sides[i : i + 2]) for i, s in enumerate(signs)]
                if len(tests) == 1:
                    return tests[0]
                # The middle is worked twice, so nesting these would double the work each time.
                if not any(isinstance(inner, ast.Compare) for inner in ast.walk(rest[0])):
                    return call("logical_and", *tests)
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return call("where", *self.all([test, body, otherwise], depth))
            case ast.List(elts=entries) | ast.Tuple(elts=entries) if entries:
                # Without brackets, 1,000 or 0,5 is far more likely a number than a pair.
                if depth > 1 or self.text.lstrip()[0] in "([":
                    return call("list", *self.all(entries, depth))
            case ast.Slice(lower=lower, upper=upper, step=step):
                bounds = [lower, upper, step] if step else [lower, upper]
                return call("slice", *(self.read(bound, depth) for bound in bounds))
            case ast.Subscript(value=array, slice=key):
                keys = key.elts if isinstance(key, ast.Tuple) and key.elts else [key]
                return call("index", *self.all([array, *keys], depth))
            case ast.Attribute(value=angle, attr=word) if self.words[word] == "°":
                return call(DEGREE_SIGN if self.marked else "radians", self.read(angle, depth))
            case ast.Attribute(value=owner, attr=word):
                return self.member(self.read(owner, depth), self.words[word].split(".")[1:])
            case ast.Call():
                return self.function(node, depth)
        raise _unreadable(self.text)

    def all(self, nodes: list[ast.expr], depth: int) -> list[Expression]:
        return [self.read(node, depth) for node in nodes]

    def ambiguous(self, written: Call, arguments: list[ast.expr]) -> Call:
        if not self.marked:
            return written
        typed = tuple(self.typed(argument) for argument in arguments)
        return Call(AMBIGUOUS, (written,), typed)

    def typed(self, node: ast.expr) -> str:
        """A part of the expression, spelled out again for an error message."""
        tight = re.sub(r" (\*\*?|/) ", r"\1", ast.unparse(node)).replace("**", "^")
        return re.sub(r"\.?(w[0-9]+)", lambda word: self.words[word[1]], tight)

    def word(self, word: str) -> Expression:
        if word[0] == "'":
            return Number(word_values.word(word[1:-1]))
        if word[0] not in ".0123456789":
            return Name(word)
        if (value := decimal(word)) is None:
            raise too_many_digits()
        return Number(value)

    def member(self, owner: Expression, parts: list[str]) -> Expression:
        match owner:
            case Call("index", (Name(path), Number(position))) if parts:
                return Name(".".join([path, str(position), *parts]))
        if any(part not in PROPERTIES for part in parts):
            raise _unreadable(self.text)
        return with_properties(owner, parts)

    def conversion(self, node: ast.Call, depth: int) -> Call:
        match node:
            case ast.Call(args=[value, ast.Name(id=word)], keywords=[]) if self.marked:
                if self.words[word][0] == "'":
                    return Call(CONVERT, (self.read(value, depth),), (self.words[word][1:-1],))
        raise SolveError(
            f'cannot read the conversion in "{self.text}"',
            'Write to(v, "m/s"), with the unit in quotes. A `graph` has no units.',
        )

    def function(self, node: ast.Call, depth: int) -> Expression:
        if isinstance(node.func, ast.Name) and self.words[node.func.id] == CONVERT:
            return self.conversion(node, depth)
        operands = self.all(node.args, depth)
        library = False
        if isinstance(node.func, ast.Attribute) and self.words[node.func.attr] != "°":
            *parts, spelling = self.words[node.func.attr].split(".")[1:]
            operands.insert(0, self.member(self.read(node.func.value, depth), parts))
            dotted = True
        elif isinstance(node.func, ast.Name) and re.match(NAME, self.words[node.func.id]):
            written = self.words[node.func.id]
            owner, _, spelling = _LIBRARY.sub("", written, count=1).rpartition(".")
            operands[:0] = [Name(owner)] if owner else []
            dotted = "." in written
            library = dotted and not owner
        else:
            raise _unreadable(self.text)
        if any(keyword.arg is None for keyword in node.keywords):
            raise _unreadable(self.text)
        options = {self.words[str(k.arg)]: self.read(k.value, depth) for k in node.keywords}
        if len(options) < len(node.keywords):
            raise _unreadable(self.text)
        found = _call(spelling, operands, options, dotted)
        if library or not _has_two_readings(found, spelling):
            return found
        return self.ambiguous(found, [] if dotted else node.args)


def _has_two_readings(written: Call, spelling: str) -> bool:
    if written.operation in SPREADS:
        return "ddof" not in written.keywords
    if written.operation == "log":
        return spelling == "log"
    return written.operation in TRIGONOMETRIC + INVERSE_TRIGONOMETRIC


def with_properties(owner: Expression, parts: list[str]) -> Expression:
    """`owner.T`, `owner.shape` and the like."""
    if len(parts) > limits.NESTING:
        raise _too_deep()
    for part in parts:
        owner = call(PROPERTIES[part], owner)
    return owner


def _call(
    spelling: str, operands: list[Expression], options: dict[str, Expression], dotted: bool
) -> Call:
    if spelling not in FUNCTIONS:
        raise unknown_function(spelling, FUNCTIONS)
    name = FUNCTIONS[spelling]
    if spelling in ("min", "max") and (dotted or len(operands) == 1):
        name = "a" + name
    elif spelling == "log" and len(operands) == 2:
        name = "log_base"
    elif name == "roots" and len(operands) == 2:
        name = "roots-in"
    elif name == "integral" and len(operands) == 3:
        raise SolveError("integral has only one limit", "Write integral(f, x, low, high).")
    elif name == "limit" and len(operands) == 3:
        side = _SIDES.get(options.pop("side", _NONE))
        if side is None or options:
            raise SolveError("cannot read this limit", 'Write limit(f, x, 0), or add side="left".')
        return call(name, *operands, side)
    elif name == "at":
        if len(operands) != 1 or not options:
            raise SolveError("at needs a formula and its unknowns' values", "Write at(f, x=2).")
        return call(name, *operands, *[x for key in options for x in (Name(key), options[key])])
    elif name in JOINS:
        match operands:
            case [Call("list", parts)]:
                operands = list(parts)
            case [Call("list", parts), Number() as axis]:
                operands, options = list(parts), {"axis": axis} | options
            case _:
                raise SolveError(f"{name} takes a list of arrays", f"Write {name}([a, b]).")
    row = OPERATIONS[name]
    least, most = row.operands
    if not least <= len(operands) <= most + len(row.options):
        raise SolveError(
            f"{spelling} was given {counted(len(operands), 'argument')}",
            f"It takes {counted(least, 'argument')}{' or more' * (most > least)}.",
        )
    named = dict(zip(row.options, operands[most:], strict=False))
    for written, value in options.items():
        option = _TORCH_OPTIONS.get(written, written)
        if option not in row.options or option in named:
            known = f"It takes {', '.join(row.options) or 'no named arguments'}, each once."
            raise SolveError(f'{spelling} cannot take "{written}" here', known)
        named[option] = value
    return Call(name, (*operands[:most], *map(_setting, named.values())), tuple(named))


def _setting(option: Expression) -> Expression:
    """In an option, such as `order`, a quoted word is one of NumPy's settings."""
    match option:
        case Number(word_values.Word(text=text)):
            if f"'{text}'" not in SETTINGS:
                fix = "The settings are 'C', 'F' and 'fro'."
                raise SolveError(f"'{text}' is not a setting", fix)
            return Call(f"'{text}'", ())
    return option
