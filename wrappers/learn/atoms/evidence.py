"""What the records that nobody marked say about a rule: a field should keep its looks and its kind of value."""

import re
from collections.abc import Collection, Sequence

from wrappers.extract.values import ADDRESS_FIELDS
from wrappers.learn.atoms.hits import FORMATTING, Hit
from wrappers.learn.atoms.wording import Wording
from wrappers.learn.display import look_alike
from wrappers.learn.field_names import is_words, kind_in
from wrappers.learn.kinds import kind_of, letters

_NEAR_KINDS = ({"price", "number"}, {"code", "number"}, {"code", "isbn"}, {"code", "date"}, {"code", "price"})
_LABEL_INSIDE = re.compile(r"[^\W\d]：")
_FIGURES = re.compile(r"\d[\d-]{8}")
_TAG = re.compile(r"[\[［【〔][^\W\d]{1,4}[\]］】〕]")  # such as a nationality before a name
_PROSE = 200  # letters, from which on a value may be made of any parts


def _is_scrap(value: str) -> bool:
    is_broken_off = value.endswith((":", "：")) or value.startswith((". ", ", ", ": "))
    return is_broken_off or not letters(value) or _TAG.fullmatch(value) is not None


class Expectation:
    """What a field looks like where it was marked."""

    def __init__(self, name: str, marked: Sequence[Sequence[Hit]], several: bool, wording: Wording) -> None:
        hits = [hit for found in marked[:8] for hit in found[:8]]
        self._name = name
        self._kinds = {kind_in(name, hit.value) for hit in hits}
        self._longest = max(len(hit.value) for hit in hits)
        self._has_lines = any("\n" in hit.value for hit in hits)
        self._has_labels = any(_LABEL_INSIDE.search(hit.value) for hit in hits)
        self._is_cut = any(hit.is_cut for hit in hits)
        self._most = None if several else max(len({hit.value for hit in found}) for found in marked)
        self._holders = [hit.holder for hit in hits]
        self._labels = {letters(hit.label) if hit.label and wording.recurs(hit.label) else None for hit in hits}
        self._leads = {hit.lead.casefold() if hit.lead and wording.recurs(hit.lead) else "" for hit in hits}
        self._has_figures = self._kinds != {"text"} or any(_FIGURES.search(hit.value) for hit in hits)
        self._touching = {side for hit in hits for side in hit.touching}
        self._parts = {name for hit in hits for name in hit.parts}
        self._doubts: dict[Hit, float] = {}

    def doubt(self, hits: Sequence[Hit], taken: Collection[str]) -> float:
        """0 where all is as expected. `taken` are the values that other fields read in this record."""
        doubt = max(self._hit_doubt(hit) + 1.5 * (hit.value in taken) for hit in hits[:8])
        if self._most is not None and len(hits) > self._most:
            doubt += 0.8 if len({hit.value for hit in hits}) > self._most else 0.1
        return doubt

    def strays(self, hit: Hit) -> set[str]:
        """Named parts at either end of the value that no marked one has, such as a badge or a subtitle, as CSS."""
        if self._longest > _PROSE or self._name in ADDRESS_FIELDS:
            return set()
        return {name for name, is_at_edge in hit.parts.items() if is_at_edge and name not in self._parts}

    def _hit_doubt(self, hit: Hit) -> float:
        if hit not in self._doubts:
            is_unmistakable = "isbn" in self._kinds and kind_of(hit.value) == "isbn"
            surroundings = self._looks_doubt(hit) + self._label_doubt(hit)
            self._doubts[hit] = self._value_doubt(hit) + (min(surroundings, 0.5) if is_unmistakable else surroundings)
        return self._doubts[hit]

    def _value_doubt(self, hit: Hit) -> float:
        value = hit.value
        if self._name in ADDRESS_FIELDS:
            return 1.5 * value.startswith(("#", "javascript:", "data:"))
        doubt = 0.7 * value.endswith(("...", "…")) + 0.6 * (len(value) > 4 * self._longest + 120)
        if "\n" in value and not self._has_lines:
            doubt += 0.1 if hit.holder.find("br") is not None else 0.6
        doubt += 0.7 * (not hit.touching <= self._touching)
        doubt += 1.5 * _is_scrap(value) + 0.5 * bool(self.strays(hit))
        doubt += 1.1 * bool(self._is_cut and not self._has_labels and _LABEL_INSIDE.search(value))
        doubt += 0.35 * (hit.is_cut and not self._is_cut)
        doubt += 0.8 * bool(not self._has_figures and len(value) < 40 and _FIGURES.search(value))
        return doubt + self._kind_doubt(hit)

    def _kind_doubt(self, hit: Hit) -> float:
        kind = kind_of(hit.value)
        if kind in self._kinds:
            return 0
        if any({kind, expected} in _NEAR_KINDS for expected in self._kinds):
            return 1.5 if self._kinds <= {"price", "date"} and re.search(r"\d{9}", hit.value) else 0.3
        if "text" in self._kinds:
            may_be_a_name = kind not in ("price", "isbn") and len(hit.value) <= 4 and is_words(self._name)
            return 0.3 if may_be_a_name and len(hit.text) < 8 else 1.5 if hit.is_cut or kind == "price" else 0.7
        return 0.8 if kind == "text" and any(map(str.isdigit, hit.value)) and not hit.is_cut else 1.5

    def _looks_doubt(self, hit: Hit) -> float:
        if any(look_alike(hit.holder, marked) for marked in self._holders):
            return 0
        if not hit.is_cut and any(look_alike(hit.element, marked) for marked in self._holders):
            return 0.3  # the value is only wrapped once more
        if not hit.is_cut and any(self._is_emphasis(hit, marked.tag) for marked in self._holders):
            return 0.3
        # Links come and go.
        ours, *theirs = (node.getparent() if node.tag == "a" else node for node in (hit.holder, *self._holders))
        is_relinked = ours is not None and any(node is not None and look_alike(ours, node) for node in theirs)
        return 0.6 if is_relinked and not (hit.is_cut and "text" not in self._kinds) else 1.05

    def _is_emphasis(self, hit: Hit, tag: object) -> bool:
        """A search page stresses the words that were asked for, and they may be all of the marked value."""
        return tag in FORMATTING and any(child.tag == tag for child in hit.holder)

    def _label_doubt(self, hit: Hit) -> float:
        if "" not in self._leads and hit.lead.casefold() not in self._leads:
            return 1.05 if hit.lead else 0.5
        if None in self._labels or hit.label is None:
            return 0
        return 1.5 * all(letters(hit.label)[:4] != known[:4] for known in self._labels if known)
