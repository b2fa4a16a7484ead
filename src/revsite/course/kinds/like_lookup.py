"""A problem on another page, for `like` to start from."""

from revsite.course.file_context import FileContext
from revsite.course.kinds.page_dependencies import is_kind, may_define
from revsite.course.yaml.nodes import Mapping, Node, Scalar, Sequence


def lent_problem(name: str, line: int, context: FileContext) -> tuple[Node, str] | None:
    """Its fields, all moved to `line`, and its page. That page reports its own faults."""
    from revsite.course.reader import problems_of

    for file, data in context.borrowed.items():
        if file != context.file and not is_kind(file) and may_define(data, name):
            if file not in context.lent:
                context.lent[file] = {}  # Taken first, in case that page is like this one.
                context.lent[file] = problems_of(file, data, context)
            if name in context.lent[file]:
                return _moved(context.lent[file][name], line), file
    return None


def _moved(node: Node, line: int) -> Node:
    if isinstance(node, Mapping):
        mapping = Mapping(line)
        for key, value in node.items():
            mapping.put(key, _moved(value, line), line)
        return mapping
    if isinstance(node, Sequence):
        sequence = Sequence(line)
        sequence.extend(_moved(entry, line) for entry in node)
        return sequence
    return Scalar.at(line, str(node), node.style)
