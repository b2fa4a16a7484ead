"""What a worked graph says about each operation, and about each known mistake."""

MISTAKES = {
    "no_branch_sum": (
        "Missed branch sum",
        "A value that is used more than once gets a gradient from every use. Add them all.",
    ),
    "wrong_winner": (
        "Gradient sent to the loser",
        "A min or a max passes the whole gradient to the input that it chose, and 0 to the other.",
    ),
    "no_swap": (
        "Multiply did not swap",
        "In a product, the local derivative for one input is the value of the other input.",
    ),
    "relu_ignored": (
        "Gradient passed through a dead ReLU",
        "A ReLU passes the gradient only when its input is above 0. Otherwise it sends back 0.",
    ),
    "lost_sign": (
        "Lost minus sign",
        "Subtracting a value, negating it or dividing by it gives a negative local derivative.",
    ),
    "no_upstream": (
        "Upstream gradient left out",
        "That is the local derivative alone. Multiply it by the gradient arriving at the node.",
    ),
    "value_for_slope": (
        "Value used as the derivative",
        "The upstream gradient is multiplied by the node's local derivative, not by its value.",
    ),
}
RULES = {
    "add": "A sum passes the gradient on unchanged: its local derivative is 1.",
    "subtract": "A difference has local derivative 1 for its first term and −1 for its second.",
    "multiply": "A product swaps: the local derivative for one factor is the other factor.",
    "divide": "For $u/v$ the local derivatives are $1/v$ for the top and $-u/v^2$ for the bottom.",
    "negative": "Multiplying by −1 flips the sign of the gradient.",
    "power": r"For $u^n$ the local derivative is $n\,u^{n-1}$ for the base.",
    "min": "A min sends the whole gradient to its smaller input, or to the first in a tie.",
    "max": "A max sends the whole gradient to its larger input, or to the first in a tie.",
    "relu": "A ReLU lets the gradient through if its input is above 0, and otherwise blocks it.",
    "exp": "The exponential is its own derivative, so the local derivative is the node's value.",
    "log": r"The local derivative of $\ln u$ is $1/u$.",
    "sigmoid": r"The local derivative of a sigmoid is $\sigma(1 - \sigma)$, from its own value.",
    "tanh": r"The local derivative of tanh is $1 - \tanh^2$, from its own value.",
    "abs": "The local derivative of an absolute value is the sign of its input, and 0 at 0.",
}
VERBS = {
    "negative": "change the sign",
    "power": "raise to a power",
    "min": "take the smaller",
    "max": "take the larger",
    "exp": "exponentiate",
    "log": "take the log",
    "sqrt": "take the root",
    "relu": "ReLU",
}
