import pytest

from wrappers.schema.text import clean, clean_paragraphs, fold


def test_clean_folds_white_space_and_drops_what_cannot_be_seen():
    assert clean("\ufeff Why\xa0 \n C\u200b++\x00?\ud800\u3000") == "Why C++?"


def test_clean_keeps_the_non_joiner_that_persian_is_spelt_with():
    assert clean("می\u200cخواهم") == "می\u200cخواهم"


def test_paragraphs_stay_apart():
    assert clean_paragraphs(" One  line.\r\n\r\n Two. ") == "One line.\nTwo."


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("Géron", "geron"),
        ("Ｃ＋＋ Straße", "c++ strasse"),
        ("Nesbø Łódź İpek", "nesbo lodz ipek"),
        ("計算機網絡", "计算机网络"),
        ("がぱ ｶﾞ 한국어 й", "がぱ ガ 한국어 й"),
    ],
)
def test_fold(text, folded):
    assert fold(text) == folded


def test_a_character_folds_the_same_inside_a_word():
    assert fold("乾") in fold("乾隆")
