"""The kinds of problem. Each is a function from its typed fields to a worksheet."""

from revsite.solver.kinds import graph
from revsite.solver.working import Kind

KINDS: dict[str, Kind] = {
    "graph": Kind(graph.Graph, graph.work, graph.fresh),
}
