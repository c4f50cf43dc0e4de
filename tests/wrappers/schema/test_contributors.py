import pytest

from wrappers.schema.contributors import parse_contributors, parse_role

WESTERN = {
    "by Ann Reed, Bob Stone and 2 more": "Ann Reed|Bob Stone",
    "By Ann Reed, Bob Stone, and Cy Twist": "Ann Reed|Bob Stone|Cy Twist",
    "Reed, Ann, 1931-2004": "Ann Reed",
    "Reed, Ann B., Stone, Bob": "Ann B. Reed|Bob Stone",
    "Reed, Ann, Bob Stone, and Cy Twist, Eds.": "Ann Reed=editor|Bob Stone=editor|Cy Twist=editor",
    "REED, ANN B. MCCOY, BOB": "Ann B. Reed|Bob McCoy",
    "Reed, AnnStone, Bob": "Ann Reed|Bob Stone",
    "van der Berg, Ann": "Ann van der Berg",
    "Ortega Ruiz, Inés": "Inés Ortega Ruiz",
    "Stone, Bob, Jr.": "Bob Stone Jr.",
    "Bob Stone, Jr., Dr. Ann Reed, Ph.D.": "Bob Stone Jr.|Ann Reed",
    "Ann and Bob Stone": "Ann Stone|Bob Stone",
    "Homer, Ann Reed (Translator)": "Homer|Ann Reed=translator",
    "Ann Reed; translated from the French by Bob Stone": "Ann Reed|Bob Stone=translator",
    "Edited by Ann Reed and Bob Stone": "Ann Reed=editor|Bob Stone=editor",
    "Ann Reed, with a foreword by Bob Stone": "Ann Reed|Bob Stone=contributor",
    "Ann Reed (University of Leeds, UK)": "Ann Reed",
    "Stone, Ed": "Ed Stone",
    "Reed, Ann, B.; etc.": "Ann B. Reed",
    "Art Read": "Art Read",
    "Acme Systems, Inc.": "Acme Systems, Inc.",
    "Stone &amp; Associates": "Stone & Associates",
    "Ann Reed、Bob Stone": "Ann Reed|Bob Stone",
    "N/A": "",
}
EAST_ASIAN = {
    "[英] 安・里德 著；王小禾、李一川 译": "安·里德|王小禾=translator|李一川=translator",
    "（美）里德（Ann Reed），王小禾译": "里德|王小禾=translator",
    "安·里德 Ann Reed": "安·里德",
    "王小禾 李一川 等编著 青禾文化 出品": "王小禾|李一川",
    "文/王小禾 图/李一川": "王小禾|李一川=illustrator",
    "主编：王小禾，李一川": "王小禾=editor|李一川=editor",
    "王小禾 著/绘": "王小禾",
    "张译": "张译",
    "祁望舒 (作者) 桑未晚 (译者)": "祁望舒|桑未晚=translator",
    "祁望舒（编者）桑未晚（绘者）": "祁望舒=editor|桑未晚=illustrator",
    "祁望舒 [译者]桑未晚": "祁望舒|桑未晚=translator",
    "安·B. 辛格 著": "安·B. 辛格",
    "青禾编辑部": "青禾编辑部",
    "山田 太郎，佐藤花子 著，鈴木一 監修": "山田 太郎|佐藤花子|鈴木一=contributor",
    "Ann Reed 著、山田 太郎 訳": "Ann Reed|山田 太郎=translator",
    "アン・リード (著), 佐藤花子 (翻訳)": "アン・リード|佐藤花子=translator",
    "佐藤花子，他多数 著": "佐藤花子",
    "앤 리드 지음, 김하늘 옮김": "앤 리드|김하늘=translator",
    "앤 리드 외 2명": "앤 리드",
}


@pytest.mark.parametrize(("text", "expected"), [*WESTERN.items(), *EAST_ASIAN.items()])
def test_credit_lines(text, expected):
    people = parse_contributors(text)
    assert "|".join(f"{person.name}={person.role}".removesuffix("=author") for person in people) == expected


@pytest.mark.parametrize("text", ["Ann Reed, Bob Stone", "王小禾 李一川 译"])
def test_the_field_gives_the_role(text):
    assert [person.role for person in parse_contributors(text, "translator")] == ["translator", "translator"]


@pytest.mark.parametrize(
    ("word", "role"), [("B06", "translator"), ("Edited by", "editor"), ("By (author)", "author"), ("?", "contributor")]
)
def test_role_words(word, role):
    assert parse_role(word) == role
