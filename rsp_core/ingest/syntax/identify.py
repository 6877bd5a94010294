"""The language of some words, from their script and from each language's commonest words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

# Words that are frequent in one language and rare in its neighbours.
_LANGUAGES = {
    "en": ("English", "the and she he they that was with of it to his her you this were have from "
           "your are not did could would been there which what their our any please"),
    "de": ("German", "und nicht sie das ist ein eine einen wird ich auf zu von mit dem der die"),
    "nl": ("Dutch", "het een van niet zijn voor op dat ook wordt naar hij zij ik aan bij heeft"),
    "fr": ("French", "le les des et est une dans du au pour qui pas elle sur avec ce aux sont à"),
    "es": ("Spanish", "el los las y del una por con para su al lo pero más fue está sus muy"),
    "pt": ("Portuguese", "o os um uma não com do da em dos das ao foi é são pelo ele ela"),
    "it": ("Italian", "il di che è della gli nel non per sono dei alla delle ha anche nella lo"),
    "ca": ("Catalan", "els amb és dels als però aquest aquesta va seva són més"),
    "ro": ("Romanian", "și şi în cu pe este din pentru să fost sunt ale lui"),
    "sv": ("Swedish", "och att är inte på som ett för av jag hon till från"),
    "da": ("Danish", "og af ikke på som til jeg hun blev efter noget hvad"),
    "no": ("Norwegian", "og av ikke på som til jeg hun ble etter noe hva å"),
    "fi": ("Finnish", "ja ei että oli hän ovat mutta myös kun joka tai kuin ole niin"),
    "et": ("Estonian", "ja ei oli kui ka oma aga või siis kes ning seda"),
    "hu": ("Hungarian", "az és hogy nem egy meg volt csak már még"),
    "pl": ("Polish", "w się nie że jest z przez jak jego był oraz dla"),
    "cs": ("Czech", "v že jsou ve pro byl jako který také nebo jsem při"),
    "tr": ("Turkish", "bir ve bu için ile gibi daha çok ama değil olarak"),
    "id": ("Indonesian", "yang dan dengan ini itu dari untuk tidak pada dalam adalah"),
    "eu": ("Basque", "eta ez da du dira zuen zen bat ere dute izan"),
    "vi": ("Vietnamese", "và của là không có được một những trong người"),
    "ru": ("Russian", "и в не что он с как это по из к был она его"),
    "uk": ("Ukrainian", "і що він з та це як до є від був її"),
    "bg": ("Bulgarian", "и да се е че са ще като това във"),
    "ar": ("Arabic", "في من على إلى أن التي الذي عن هذا"),
    "fa": ("Persian", "در به از که را این است برای"),
    "ur": ("Urdu", "کے میں کی ہے اور سے کو نے"),
    "hi": ("Hindi", "के में की है और से को ने का पर"),
    **{code: (name, "") for code, name in {
        "zh": "Chinese", "ja": "Japanese", "ko": "Korean", "el": "Greek", "he": "Hebrew",
        "th": "Thai",
    }.items()},
}  # fmt: skip
_TELLTALES: dict[str, list[str]] = {}
for _code, (_, _listed) in _LANGUAGES.items():
    for _word in _listed.split():
        _TELLTALES.setdefault(_word, []).append(_code)
_SCRIPTS = {
    "HIRAGANA": "ja", "HANGUL": "ko", "CJK": "zh", "GREEK": "el", "HEBREW": "he", "THAI": "th",
}  # fmt: skip
_UD_FILE = re.compile(r"([a-z]{2,3})_[a-z0-9]+-ud-")
KNOWN = frozenset(_LANGUAGES)


def name_of(code: str) -> str:
    return _LANGUAGES[code][0] if code in _LANGUAGES else f"“{code}”"


def code_of(language: str) -> str:
    """From a code, a name or a locale: "de", "German", "de-AT"."""
    typed = re.split("[-_]", language.strip().lower())[0]
    return next((code for code, (name, _) in _LANGUAGES.items() if name.lower() == typed), typed)


def language_in_name(file: str) -> str | None:
    """Universal Dependencies names its files as in `fi_tdt-ud-test.conllu`."""
    match = _UD_FILE.match(re.split(r"[/\\]", file)[-1])
    return match[1] if match else None


def words_of(text: str) -> list[str]:
    return [word for part in text.split() if (word := part.strip(".,;:!?\"'()«»“”„‘’।"))]


def identify(words: Iterable[str], least: int = 1) -> str | None:
    """None unless one language is well ahead, with `least` different words that speak for it."""
    frequency = Counter(map(str.lower, words))
    if code := _by_script("".join(frequency)):
        return code
    times, kinds = Counter[str](), Counter[str]()
    for word in frequency.keys() & _TELLTALES.keys():
        for code in _TELLTALES[word]:
            times[code] += frequency[word]
            kinds[code] += 1
    (best, most), (_, second) = [*times.most_common(2), ("", 0), ("", 0)][:2]
    size = frequency.total()
    # In a long text, one short word can be a chance likeness.
    is_varied = kinds[best] >= max(least, min(size // 40, 5))
    return best if is_varied and most > 0.04 * size and most > 1.2 * second else None


def _by_script(text: str) -> str | None:
    if text.isascii():
        return None
    letters = Counter(filter(str.isalpha, text))
    scripts = Counter[str]()
    for letter, times in letters.items():
        scripts[unicodedata.name(letter, "").partition(" ")[0]] += times
    if letters["ı"] > 0.02 * letters.total():
        return "tr"
    if 2 * scripts["LATIN"] > scripts.total():
        return None
    return next((code for s, code in _SCRIPTS.items() if scripts[s] > 0.1 * scripts.total()), None)
