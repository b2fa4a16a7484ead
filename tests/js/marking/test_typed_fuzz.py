"""Whatever is typed gives a number or a prompt, and what Python reads is read the same way."""

import json
import math
import random
import re

from tests.running import fuzzed

COUNT = fuzzed(3000)
KEYS = "0011223579" * 3 + "..,, /e-+−'x^%\u00a0²"
PLAIN = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?")
TIMES_TEN = re.compile(r"x\s*10\s*(\^|²+)")


def test_typed_text_is_a_number_or_a_prompt(logic):
    chance = random.Random(7)
    texts = ["".join(chance.choices(KEYS, k=chance.randint(0, 9))) for _ in range(COUNT)]
    call = f"JSON.stringify({json.dumps(texts)}.map((text) => revsite.typed_numbers.read(text)))"
    for text, read in zip(texts, json.loads(logic("typed_numbers").eval(call)), strict=True):
        assert read.keys() in ({"value"}, {"prompt"}), text
        if PLAIN.fullmatch(text) and math.isfinite(float(text)):
            assert float(read["value"]) == float(text), text
        elif "value" in read:
            assert math.isfinite(read["value"]), text
            assert not set(TIMES_TEN.sub("", text)) & set("x^%²"), text
