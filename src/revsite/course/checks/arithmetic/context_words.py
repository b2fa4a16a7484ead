"""Words near a formula that change its meaning, such as "modulo". They only turn the check off."""

import re

from msgspec import Struct

from revsite.course.checks.arithmetic.claims import Claim
from revsite.course.checks.arithmetic.verdicts import has_decimals
from revsite.patterns import regex

# These are left for `re` to compile when first used: they are long, and most builds need none.
_OTHER_ARITHMETIC = (
    r"\b(?:[pb]?mod|modul(?:o|us|ar)|congruen\w+|equiv|GF|(?:finite|Galois) field|characteristic \d"
    r"|binary(?![\s-]+(?:class|cross|label|search|tree))|octal|hex|hexadecimal|ternary|radix"
    r"|(?<!log )(?<!logarithm )base[\s-]+(?:\d+|two|eight)|boolean|tropical|u?int\d+|unsigned"
    r"|(?:integer|floor) (?:division|overflow)|remainder|wraps|permuta\w+"
    r"|contradict\w+|absurd)\b"
    r"|\\mathbb\s*\{?[ZF]\}?\s*[_/]"
    # German, Spanish, French, Italian, Portuguese and Dutch, by their stems.
    r"|\b(?:m[óo]dul[oe]|[ck]ongru|bin(?:är|ari[oa]|ári[oa]|aire?)(?!\w*+\s(?:klass|kreuz|such))"
    r"|dual(?:system|zahl)|zweiersystem|o[ck]tal|[eh]+xade[cz]imal|esadecimal|hexadécimal|bool"
    r"|(?:basis|base)\s+\d|restklasse|endlichen? körper|(?:cuerpo|campo|corpo) finito|corps fini"
    r"|ganzzahl|divisi[oó]n ent[ei]|überlauf|desbordamiento|widerspr|contradi[cç]|contraddi"
    r"|absurd|assurd|(?:rest[oe]?|residuo)\s(?:der|bei|de la|della|da)\s+divis)"
    # Russian, Chinese, Japanese, Korean and Arabic.
    r"|по модулю|двоичн|восьмеричн|шестнадцатеричн|булев|остат[ок]|противореч"
    r"|模\s*\d|取模|[同取][余餘]|[余餘][数數]|[进進][制位法数]|布[尔爾]|有限[域体]|整除|置[换換]|轮换|溢出|矛盾"
    r"|合同式|剰余|を法|진법|진수|나머지|모순|ثنائي|بترديد|باقي القسمة|تناقض"
)
_OWN_MEANING = {
    "e": regex(r"(?<![a-zA-Z\\_])e\s*=(?!\s*(?:2\.7|\\lim|\\sum))"),
    r"\pi": regex(r"\\pi\s*=(?!\s*3\.1)"),
}
_SCALE = (
    r"(?>(?:\s|&nbsp;|</?(?:strong|em|b|i)>)*)(?:[%‰°]|(?:[kKMGT]i?[Bb]|[kMGcmµμn](?:m|g|s|l|L|W|J|N|V|A"
    r"|Hz|Pa|Wh)|[kKMBGTh]|bn|min|per ?cent|(?:kilo|mega|giga|tera|centi|milli|micro|nano)\w+"
    r"|(?:dozen|hundred|thousand|[bm]illion|trillion|byte|minute|hour|day|week|month|year|degree"
    r"|cent|tonne)s?|Mio|Mrd|(?i:mill?[ií](?:[oó]n|ard)|tausend|prozent|stunde|minut)\w*+|mil|mille"
    r"|por ?ciento|pour ?cent|Grad|grados|degrés|horas?|heures?|Tagen?|días|jours)\b"
    r"|[百千万萬亿億％度倍]|小[时時]|分[钟鐘]|млн|млрд|тыс|процент)"
)
_FUNCTION_OF = (
    r"(?:\b(?:half|thirds?|quarters?|root|square|cube|log|logarithm|reciprocal|mean|average|percent)"
    r" of|% of|\b(?:twice|double|half|minus|plus|times)"
    r"|(?:\b(?:hälfte|wurzel|doppelte|mitad|raíz|doble|moitié|racine|double)|%)"
    r" (?:von|aus|de))\s*$"
)
_ASKS_FOR_FALSE = (
    r"\b(?:fals[eoa]|falsch|faux|fausse|untrue|not|incorrect\w*|wrong\w*|invalid|except|mistak\w+"
    r"|errors?|erroneous|slip|flaw\w*|fails?|nicht|kein\w*|fehler\w*|falsche\w?|unwahr|pas"
    r"|falsas|falsos|err[oóe]\w+|errat[ao]|sbagliat\w|não|onjuist|не|неверн\w+|ошиб\w+)\b|n[’']t\b"
    r"|[错錯误誤]|不(?:正确|正確|对|對|成立)|正しくない|間違|틀린|خاطئ|خطأ"
)
_ASKS_IF_TRUE = (
    r"\b(?:true|correct\w*|right|valid|check|claims?|says?|writes?|wrote|student)\b"
    r"|(?:^|[>.:,])\s*(?:is|are|does|do|can|ist|sind|gilt|est-ce)\b|¿(?:es|son)\b"
    r"|\b(?:wahr|richtig|stimmt|korrekt|behauptet|verdader[oa]|ciert[oa]|vraie?|ver[oa]|верно)\b"
    r"|正[确確]|[对對][吗嗎]|是否|判[断斷]|成立|正しい|صحيح"
)


class Surroundings(Struct, frozen=True):
    """1 + 1 = 0 is right modulo 2, and e² = 0.25 is right where e is an error."""

    other_arithmetic: bool
    redefined: frozenset[str]

    def excuses(self, claim: Claim) -> bool:
        if self.other_arithmetic and not has_decimals(claim):
            return True
        return not self.redefined.isdisjoint(claim.left + claim.right)


def surroundings(nearby: str) -> Surroundings:
    redefined = frozenset(name for name, given in _OWN_MEANING.items() if given.search(nearby))
    return Surroundings(bool(re.search(_OTHER_ARITHMETIC, nearby, re.IGNORECASE)), redefined)


def scales_last_side(after: str) -> bool:
    """Whether the text after a formula is part of its last side: ≈ 1.6 million."""
    return bool(re.match(_SCALE, after))


def modifies_first_side(before: str) -> bool:
    """Whether the text before a formula is part of its first side: half of 4 + 4 = 4."""
    return bool(re.search(_FUNCTION_OF, before[-40:], re.IGNORECASE))


def asks_for_falsehood(question: str) -> bool:
    return bool(re.search(_ASKS_FOR_FALSE, question, re.IGNORECASE))


def asks_whether_true(question: str) -> bool:
    """Whether a question asks the student if its formulas are right."""
    return asks_for_falsehood(question) or bool(re.search(_ASKS_IF_TRUE, question, re.IGNORECASE))
