"""One formula at a time: what is caught, and what must be left alone."""

import subprocess
import sys
import time

import pytest

from tests.course.checks.checking import faults


def aligned(*rows):
    return "\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}"


# A formula with @ for its result, the right result, a wrong one, and the value in the message.
CLAIMS = [
    ("(8-2)/3 = @", "2", "3", "2"),
    ("@ = (8-2)/3", "2", "3", "2"),
    (r"\frac{4+16}{2} = @", "10", "12", "10"),
    (r"e^{2} \approx @", "7.389", "7.388", "7.389"),
    (r"-0.53 \times 0.37 = @", "-0.20", "0.20", "-0.20"),
    (r"−0.53 × 0.37 ≈ @", "−0.20", "−0.22", "-0.20"),
    (r"0.20 \times 2 = @", "0.39", "0.42", "0.40"),
    ("0.5 + 1 = @", "1.5", "1.6", "1.5"),
    ("1/8 = @", "0.12", "0.11", "0.13"),
    ("1/8 = @", "0.13", "0.14", "0.13"),
    ("2/3 = @", "0.67", "0.66", "0.67"),
    ("10/3 = @", "3", "4", "3.33333"),
    (r"\sqrt{3^2 + 4^2} = @", "5", "7", "5"),
    (r"\sqrt2 \approx @", "1.414", "1.441", "1.414"),
    (r"\sqrt[3]{27} = @", "3", "9", "3"),
    (r"2\sqrt{9} = @", "6", "18", "6"),
    (r"-\ln 0.269 \approx @", "1.31", "0.57", "1.31"),
    (r"-\log(0.269) \approx @", "0.57", "1.13", "1.31"),
    (r"\log_2 8 = @", "3", "4", "3"),
    (r"\log_{10}(1000) = @", "3", "2", "3"),
    (r"\ln 8 / \ln 2 = @", "3", "4", "3"),
    (r"-[1 \cdot \ln(0.73) + 0] \approx @", "0.31", "0.41", "0.31"),
    (r"\dfrac{e}{e + e^2} \approx @", "0.269", "0.296", "0.269"),
    (r"\frac{1}{1 + \exp(-1)} \approx @", "0.73", "0.27", "0.73"),
    (r"\tanh(1) \approx @", "0.76", "0.67", "0.76"),
    (r"2\pi \approx @", "6.28", "6.82", "6.28"),
    (r"\frac12 + \frac14 = @", "0.75", "0.57", "0.75"),
    ("-3^2 = @", "-9", "9", "-9"),
    ("(-3)^2 = @", "9", "-9", "9"),
    ("(-2)^{-3} = @", "-0.125", "0.125", "-0.125"),
    ("2 - 3 - 4 = @", "-5", "3", "-5"),
    (r"8 \div 4 \div 2 = @", "1", "4", "1"),
    ("2(3 + 1)(2) = @", "16", "14", "16"),
    ("|3| + |-4| = @", "7", "-1", "7"),
    (r"\max(0, -2) + \min(3,\, 4) = @", "3", "1", "3"),
    (r"\left\lfloor \frac{8 - 3}{2} \right\rfloor + 1 = @", "3", "4", "3"),
    (r"\lceil 4/2 \rceil = @", "2", "3", "2"),
    (r"\binom{5}{2} + 3! = @", "16", "26", "16"),
    ("2^{64} = @", "18446744073709551616", "18446744073709551617", "18446744073709551616"),
    (r"3073 \times 128 = @", "393{,}344", "393{,}434", "393344"),
    (r"3\,073 \times 128 = @", r"393\,344", r"393\,434", "393344"),
    (r"0{,}25 \times 6 = @", "1{,}5", "2{,}5", "1.5"),
    (r"3073 \times 128 \approx @", "390000", "380000", "393344"),
    (r"25 \times 4 + 10 = @", "110", "100", "110"),
    (r"9.8 \times 1234 = @", "12000", "13000", "12093.2"),
    (r"e^{-10} \approx @", r"4.5 \times 10^{-5}", r"4.5 \times 10^{-4}", "0.0000453999"),
    (r"20/25 = @", r"80\%", r"85\%", "80%"),
    (r"\frac{3}{4} \times 100 = @", r"75\%", r"57\%", "75%"),
    (r"0.7311 \approx @", "0.73", "0.74", "0.73"),
    (r"2 + 2 = \boxed{@}", "4", "5", "4"),
    (r"2 + 2 = \mathbf{@}.", "4", "5", "4"),
    (r"\displaystyle 2 + 2 = @ \tag{3}", "4", "5", "4"),
    (r"z = \frac{x - \mu}{\sigma} = \frac{8 - 2}{3} = @ > 1", "2", "3", "2"),
    (r"a = 1 + 1 = 2, \quad b = 2 + 2 = @", "4", "5", "4"),
    (r"2 + 2 = @ \quad\text{and}\quad x = 1", "4", "5", "4"),
    (r"x = 2 \implies 2 + 2 = @", "4", "5", "4"),
    (aligned("y &= 3x + 1", r"&= 3 \cdot 2 + 1", "&= @"), "7", "8", "7"),
    (aligned(r"y &= 6 + 1 && \text{put in } x", "&= @"), "7", "8", "7"),
    (aligned("y &= 1 + 2", r"&\quad + 4", "&= @"), "7", "8", "7"),
    (aligned("y &= 6 + 1,", "&= @"), "7", "8", "7"),
    (aligned("y &= 1 + 2 +", "4 = @"), "7", "8", "7"),
    (aligned("1 + 1 &= 2,", "-1 + 8 &= @"), "7", "8", "7"),
    (r"\begin{eqnarray} y &=& 6 + 1 \\[2pt] &=& @ \end{eqnarray}", "7", "8", "7"),
]

LEFT_ALONE = [
    *("0 = 1", "1 = 2 = 3", r"1000 \approx 1024", r"0.98 \approx 1", "2x + 1 = 7", "x^2 = -1"),
    *(r"2 + 2 \neq 5", r"2 + 2 \not= 5", "3 != 4", "2 + 2 == 5", "2 + 2 <= 5", "2 + 2 => 3"),
    *(r"2 + 2 \overset{?}{=} 5", r"2 + 2 \stackrel{!}{=} 5", "2 + 2 =? 5", "1 + 1 := 3"),
    *(r"\unchecked{2 + 2 = 5}", r"2 + 2 = \unchecked{5}", r"\cancel{2 + 2 = 5}"),
    r"\unchecked{x = 1, 2 + 2 = 5, y = 1}",
    *(r"3 + 4 = 2 \pmod 5", r"3 + 4 \equiv 2", r"7 \bmod 3 = 1", r"7 \% 3 = 1"),
    r"3 + 4 = 7 = 1 + 1 = 12 \quad (\text{mod } 5)",
    *("1_2 + 1_2 = 10_2", "0101 + 0001 = 0110", "0x10 + 1 = 17", r"1 \oplus 1 = 0"),
    *(r"2 \times 500 = 1\,\text{km}", r"2 \times 30 = 1 \mathrm{h}", r"2 \times 500 = 1 \quad km"),
    *(r"100 + 10\% = 110", r"0.25 = 25\%", r"\$2 + \$2 = 400", r"\text{half of } 4 + 4 = 4"),
    *("1,000 + 1 = 1,001", "0,5 + 0,5 = 1", "500 + 500 = 1.000", "25 000 + 1 = 25 001"),
    *("1+1=2,2+2=4", "1 + 1, 2 + 2 = 2, 4", r"i = 1, 2 + 1, \dots", r"2\cdot 2 = 4 \; (3)"),
    *(r"1\frac{1}{2} + 1 = 2.5", r"3/2 = 1\tfrac12", "6/2(1+2) = 1", "6/2(1+2) = 9"),
    *(r"\log 8 = 3", r"\log 100 = 2", r"\log 81 = 4", r"\log 10 \approx 3.32", r"\lg 8 = 3"),
    *(r"\ln 1/2 = -0.69", r"\ln 2 \cdot 3 = 1.79", r"\ln(3)^2 = 2.20", r"\ln^2 3 = 1.21"),
    *(r"\sin 30 = 0.5", r"\sin 30^\circ = 0.5", r"\pi/2 = 90^\circ", r"2\pi = 360"),
    *(r"(5 \times 8)(8 \times 9) = 5 \times 9", r"32 \times 32 / 2 = 16 \times 16"),
    *(r"(3 \times 1) + (1 \times 4) = (3 \times 4)", r"(2 \times 3)^T = 3 \times 2"),
    *("1e-3 = 0.001", r"2e3 + e^0 = 2001", "e = 0.5", "1 - e = 0.9", r"1 - \pi = 0.7"),
    *(r"2^{10} \approx 10^3", r"2^{10} \approx 1000", r"\pi \approx 22/7", r"e^{-5} \approx 0"),
    *(r"e^{0.5} \approx 1 + 0.5", r"e^{0.25} \approx 1 + 0.25", r"\sqrt{4} = \pm 2"),
    *(r"2/3 = 0.66\ldots", "2/3 = 0.66...", r"1/3 = 0.\overline{3}", "1/6 = 0.1(6)"),
    *("1/0 = 0", "0^0 = 1", r"\ln 0 = 0", r"\sqrt{-1} = 1", "2^10 = 1024", "[7/4] = 1"),
    *(r"2 \times {3 + 1} = 7", r"2 \times {3 + 1} = 8", "{-3}^2 = -9", "+ 2 + 3 = 10"),
    *("P(1 + 1 = 3) = 0", r"\{x : 1 + 1 = 3\}", r"\sum_{1 + 1 = 3} x", "[0, 1 + 1 = 3"),
    *(r"\begin{cases} 1 + 1 = 3 & x \end{cases}", "x = 1 % , 2 + 2 = 5", "(1, 2) + (1, 2) = 7"),
    aligned("a &= 1 + 1 & b &= 2 + 1", "&= 2 & &= 3"),
    aligned("6 &= 1 + 2", "&+ 3"),
    aligned("6 = 1 + 2", "- (-3)"),
    aligned("1 + 7", "-2 = 3 + 3"),
    aligned(r"6 &= (1 + 1)", r"&\quad (1 + 2)"),
    aligned("x &= 1 + 2", "y &= 4"),
]


@pytest.mark.parametrize(("formula", "right", "wrong", "value"), CLAIMS)
def test_a_false_claim_is_told_its_value(formula, right, wrong, value):
    assert faults(formula.replace("@", right)) == []
    (fault,) = faults(formula.replace("@", wrong))
    assert fault.message.endswith(f" is {value}")
    assert fault.line == 1 + formula[: formula.index("@")].count("\n")
    assert not fault.warning


@pytest.mark.parametrize("formula", LEFT_ALONE)
def test_what_may_be_true_is_left_alone(formula):
    assert faults(formula) == []


def test_a_link_between_two_workings_gives_both_values():
    (fault,) = faults(r"\frac{8 - 2}{3} = \frac{5}{3} \approx 1.67")
    assert fault.message.endswith(r"\frac{8 - 2}{3} is 2, but \frac{5}{3} is 1.66667")
    assert r"\unchecked" in fault.fix
    assert faults(r"\frac{1}{1 + e^{-1}} \approx \frac{1}{1.638}")
    assert not faults(r"\frac{1}{1 + e^{-1}} \approx \frac{1}{1.368}")


@pytest.mark.parametrize(
    "formula",
    [
        "9^{9^{9^9}} = 1",
        "0.9^{-9^{99}} = 1",
        r"\exp(\exp(\exp(9))) = 1",
        "99999999! = 1",
        "(" * 200 + "1" + ")" * 200 + " = 2",
        "9" * 19_000 + "^{9} = 1",
        r"\frac" * 3900 + "= 1",
        "1," * 9000 + "= 1",
        "1&" * 9000 + "= 1",
        "1+1=2" + r"\\=2" * 4000,
        r"\ " * 9000 + "1 = 1",
    ],
    ids=lambda formula: formula[:16],
)
def test_what_is_too_large_is_passed_over_quickly(formula):
    start = time.process_time()
    assert faults(formula) == []
    assert time.process_time() - start < 5


def test_numpy_is_not_loaded():
    code = "import sys, revsite.course.checks.arithmetic; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
