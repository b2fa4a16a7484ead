"""Where a solver's error belongs: on the problem's page, or in the file of its kind."""

from itertools import pairwise

from revsite.course.diagnostics import Diagnostic
from revsite.course.model import Problem
from revsite.fields import FieldError
from revsite.spelling import suggest


def located(error: FieldError, problem: Problem, file: str) -> Diagnostic:
    """`file` is the problem's page. The more exact of the two places is the one at fault."""
    statement, message = problem.statement, error.message
    source = statement.kind_source
    if error.path == ("kind",):
        from revsite.course.kinds.kind_files import library_names

        fix = suggest(statement.kind, library_names(), error.fix)
        return Diagnostic(file, problem.line_of(error.path), message, fix)
    for end in range(len(error.path), 0, -1) if source else ():
        path = ".".join(map(str, error.path[:end]))
        if path in problem.lines and (end > 1 or len(error.path) == 1):
            break
        if source and path in source.lines:
            message += f' (for the problem "{statement.id}" at {file}:{problem.line})'
            return Diagnostic(source.file, source.lines[path], message, error.fix)
    else:
        if source and error.path[:1] == ("let",) and error.path[1:]:
            # The library's steps are sound, so the problem's inputs are what does not fit them.
            steps = [key for before, key in pairwise(error.path) if before == "let"]
            message += f' (in the step "{steps[-1]}" of the kind {statement.kind})'
            fix = f"Check the inputs against `revsite kinds {statement.kind}`. {error.fix}"
            return Diagnostic(file, problem.line, message, fix.strip())
    return Diagnostic(file, problem.line_of(error.path), message, error.fix)
