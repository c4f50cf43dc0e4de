"""Twelve invented books in each of four languages, with their values written as sites there write them."""

from itertools import cycle

_BOOKS = {
    "en": (
        "The Tin Orchard|Eels at Dusk|Twelve Wells|Salt|A Field Guide to Rust and Ruin|Learning Lanterns, 2nd Edition|"
        "Harbour Radio|What the Ferry Knew|Paper Locks|1847|Gentle Rebasing|North by Candlelight",
        "Ada Quill|Tom Ferrowby|Noor Halloway|Lin Marrowgate|Teo J. Marchbanks|Inès de Varenne|Kofi Adjeley",
        "Marsh Lantern Press|Kittiwake|Snail & Thimble|Paper Comet Books",
    ),
    "zh": (
        "虚构的驿路|图解虚构协议（第2版）|盐|十二口井|深入理解Lantern编程|渡口旧事|"
        "云的简史|纸锁|北地烛光|港口电台|锡果园|黄昏的鳗鱼",
        "闻青禾|陆知远|[英] 艾达·奎尔|岑小满|祁望舒|柏一舟|欧阳听澜",
        "青桐出版社|知远书局|雨巷文艺出版社",
    ),
    "ja": (
        "架空のWeb設計|入門 架空のシェル|塩|十二の井戸|港のラジオ|紙の錠前 第2版|"
        "ブリキの果樹園|夕暮れのうなぎ|北のろうそく|"
        "渡し船は知っていた|やさしいリベース|雲の小史",
        "霧島灯里|白波瀬 奏|鴇田蓮|エイダ・クイル|山科 澪|小鳥遊 律",
        "灯台書房|海鳴堂出版|みなと社",
    ),
    "ko": (
        "양철 과수원|해 질 녘의 장어|열두 개의 우물|소금|처음 배우는 등불 (개정판)|"
        "항구의 라디오|종이 자물쇠|북쪽의 촛불|"
        "나룻배가 아는 것|구름의 역사|다정한 리베이스|녹과 폐허",
        "김하늘|박도윤|이서린|에이다 퀼|최여울|정가람",
        "등대출판|물결북스|나루",
    ),
}
_MONTHS = ("January", "March", "May", "July", "September", "November")
_WRITTEN = {
    "en": lambda n: (f"{_MONTHS[n % 6]} {n + 3}, 2026", f"${12 + n}.99"),
    "zh": lambda n: (f"2026-{n % 9 + 1:02}-{n + 3:02}", f"{39 + 5 * n}.00"),
    "ja": lambda n: (f"2026年{n % 9 + 1}月{n + 3}日", f"{1980 + 220 * n:,}円"),
    "ko": lambda n: (f"2026.{n % 9 + 1:02}.{n + 3:02}", f"{14000 + 1500 * n:,}원"),
}
_BLURBS = {
    "en": "Told over {} winters, this is the story of a town that lost its harbour and went looking for it inland.",
    "zh": "本书用{}个冬天，讲述一座失去港口的小城如何向内陆寻找它，是一部纯属虚构的作品，适合所有读者。",
    "ja": "{}つの冬をかけて、港を失った町が内陸へそれを探しに行く物語。すべて架空の出来事です。",
    "ko": "{}번의 겨울 동안, 항구를 잃은 마을이 내륙으로 그것을 찾아 떠나는 이야기. 모두 지어낸 일이다.",
}
FIELDS = ("title", "link", "cover", "author", "publisher", "published", "price", "isbn")


def isbn(number):
    stem = f"97817900{number:04}"
    return stem + str(-sum(int(digit) * weight for digit, weight in zip(stem, cycle((1, 3)))) % 10)


def books(language="en"):
    titles, authors, houses = (names.split("|") for names in _BOOKS[language])
    for n, (title, author, house) in enumerate(zip(titles, cycle(authors), cycle(houses))):
        published, price = _WRITTEN[language](n)
        yield {
            "title": title,
            "author": author,
            "publisher": house,
            "published": published,
            "price": price,
            "link": f"/p/{n + 301}",
            "cover": f"/i/{n + 301}.jpg",
            "isbn": isbn(n),
            "n": str(n + 1),
            "blurb": _BLURBS[language].format(n + 2),
            "was": _WRITTEN[language](n + 9)[1],
            "short": title[:9] + "…",
        }
