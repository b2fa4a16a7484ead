"""markdown-it's links and images, told where in the source each one stands."""

from markdown_it import rules_inline

from revsite.course.markdown.parser_state import Inlines


def link(state: Inlines, silent: bool) -> bool:
    start, first = state.pos, len(state.tokens)
    if state.src[start] == "<":
        rule = rules_inline.autolink
    elif state.html_terminator_last("]" if state.env else "](") < start:
        return False
    elif state.src[start] == "[":
        rule = rules_inline.link
    else:
        rule = rules_inline.image
    if not rule(state, silent):
        return False
    for token in state.tokens[first : first + 2]:
        if token.type in ("link_open", "image"):
            token.map = [start, state.pos]
            is_quarto = state.context.dialect.tool == "quarto"
            if (is_quarto or state.src.startswith("{", state.pos)) and state.context.reads_notes:
                from revsite.course.markdown.notes.figures import take_attributes

                state.context.read_twice = True
                take_attributes(state, token, start)
            break
    return True
