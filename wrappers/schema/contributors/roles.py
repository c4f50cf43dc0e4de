"""The words that say what someone did for a book."""

from wrappers.schema.text import narrow

ROLES = ("author", "editor", "translator", "illustrator", "narrator", "contributor")
# Producers and packagers are credited beside the authors, but are no contributors.
PRODUCER = "producer"


def _by_word(words: dict[str, str]) -> dict[str, str]:
    return {word.replace("_", " "): role for role, listed in words.items() for word in listed.split()}


WESTERN_ROLES = _by_word(
    {
        "author": "author authors aut written writer story text auteur autor created a01",
        "editor": "editor editors edited ed eds edt edit hrsg hg herausgeber compiler compiled series_editor b01",
        "translator": "translator translators translated translation trans tr trn trl "
        "traducteur traductor übersetzer b06",
        "illustrator": "illustrator illustrators illustrated illustration illustrations illus ill ilt art artist "
        "pictures photographer photographs pht a12",
        "narrator": "narrator narrators narrated read reader nrt e07",
        "contributor": "contributor contributors contribution contributions con ctb foreword frw introduction "
        "introduced intro int preface afterword adapter adapted adp",
    }
)
# These follow the name, often with no space between.
EAST_ASIAN_ROLES_AFTER = _by_word(
    {
        "author": "著 编著 編著 原著 原作 合著 共著 撰 撰写 编写 編寫 编撰 著绘 著繪 编绘 文图 图文 口述 "
        "執筆 著作 讲述 执笔 지음 공저 편저",
        "editor": "编 編 主编 主編 副主编 总主编 执行主编 选编 编选 改编 编辑 編輯 編集 共編 编纂 엮음 편집",
        "translator": "译 譯 訳 翻译 翻譯 翻訳 编译 編譯 主译 合译 译注 译著 译校 監訳 共訳 編訳 옮김 번역 공역 편역",
        "illustrator": "绘 繪 绘图 繪圖 绘画 插图 插画 插畫 摄影 作画 イラスト まんが 그림",
        "narrator": "朗读 朗読 演播 낭독",
        "contributor": "監修 监修 审校 审订 審訂 审定 主审 校注 注释 校订 点校 校点 评注 导读 導讀 整理 改写 "
        "点评 笔录 修订 解説 協力 감수",
        PRODUCER: "出品 策划 监制 发行",
    }
)
# These are also parts of names, so they count only when they stand apart.
EAST_ASIAN_ROLES_APART = _by_word(
    {
        "author": "文 作 저 글 원작",
        "editor": "편",
        "translator": "역",
        "illustrator": "图 圖 画 絵",
        "contributor": "注 校 审 評 评 书",
    }
)
EAST_ASIAN_ROLES_BEFORE = _by_word(
    {
        "author": "作者 著者 原作者 저자 지은이",
        "editor": "编者 編者 原编者 엮은이",
        "translator": "译者 譯者 訳者 역자 옮긴이",
        "illustrator": "绘者 繪者 그린이",
        "contributor": "修订者",
    }
)
EAST_ASIAN_ROLES = EAST_ASIAN_ROLES_AFTER | EAST_ASIAN_ROLES_APART | EAST_ASIAN_ROLES_BEFORE


def parse_role(text: str) -> str:
    """One of `ROLES`, for a role word or an ONIX or MARC code."""
    word = narrow(text).lower().strip(" .:()").removesuffix(" by").removeprefix("by (").removesuffix("(s")
    role = "author" if word == "by" else WESTERN_ROLES.get(word) or EAST_ASIAN_ROLES.get(word)
    return role if role in ROLES else "contributor"
