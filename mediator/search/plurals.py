"""Gives an English noun and its plural one stem. Other endings stay, so that `Programmer` is not `Programming`."""

from functools import lru_cache

_IRREGULAR = {
    "analyses": "analysis",
    "apis": "api",
    "children": "child",
    "cpus": "cpu",
    "crises": "crisis",
    "criteria": "criterion",
    "elves": "elf",
    "feet": "foot",
    "geese": "goose",
    "gpus": "gpu",
    "guis": "gui",
    "gurus": "guru",
    "halves": "half",
    "indices": "index",
    "knives": "knife",
    "leaves": "leaf",
    "lives": "life",
    "matrices": "matrix",
    "men": "man",
    "menus": "menu",
    "mice": "mouse",
    "phenomena": "phenomenon",
    "quizzes": "quiz",
    "selves": "self",
    "shelves": "shelf",
    "teeth": "tooth",
    "thieves": "thief",
    "wives": "wife",
    "wolves": "wolf",
    "women": "woman",
}
_NOT_PLURAL = frozenset({"alias", "atlas", "bias", "canvas", "does", "lens", "mars", "news"})


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    if word.endswith("s") and word[:-1] in _IRREGULAR:
        word = word[:-1]  # children's, women's
    word = _IRREGULAR.get(word, word)
    if len(word) <= 3 or word in _NOT_PLURAL:
        return word
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    if len(word) <= 3:
        return word
    # `stories` and `movies` look alike, as do `beaches` and `caches`, so the singulars are cut to match.
    if word.endswith("ie"):
        return word[:-2] + "y"
    return word[:-1] if word.endswith(("che", "she", "se", "xe", "ze", "oe")) else word
