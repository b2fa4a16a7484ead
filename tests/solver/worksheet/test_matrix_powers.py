from revsite.solver.expressions.tex import Tex
from revsite.solver.solve import solve
from revsite.solver.statement_and_errors import Conventions, Statement


def test_an_entrywise_power_of_a_matrix_does_not_print_as_a_matrix_power():
    fields = {
        "inputs": {"A": [["1", "2"], ["3", "4"]], "v": ["1", "2"]},
        "let": {"B": "A^2", "C": "(A @ A)^2", "d": "det(A)^2", "w": "v^2"},
    }
    sheet = solve(Statement("p", "formula", fields), Conventions())
    equations = [part.source for part in sheet.question[-1] if isinstance(part, Tex)]
    assert [each[0] for each in equations if r"^{\circ 2}" in each] == ["B", "C"]
    assert sheet.known["B"].value.tolist() == [[1, 4], [9, 16]]
