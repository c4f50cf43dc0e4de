"""What book pages call things. An underscore stands for a space."""

import re

from wrappers.schema.text import narrow

# For each field, its labels in ranks: a value under an earlier rank wins.
_LABELS = {
    "title": ("book_title title 书名 書名 图书名称 书籍名称 書籍名 タイトル 도서명 제목 titel titre título tytuł",),
    "subtitle": ("subtitle 副标题 副標題 副书名 副書名 副題 サブタイトル 부제 untertitel sous-titre subtítulo",),
    "author": (
        "author authors author(s) by_(author) written_by story_by story story_&_art story_and_art story_&_art_by "
        "story_and_art_by writer writers creator creators 作者 著者 作译者 作譯者 著译者 编著者 編著者 编著 編著 著 "
        "著者名 作者名 著作者 原作 저자 지은이 글쓴이 autor autorin autoren autor(en) autor(a) autor/in autores "
        "autorzy auteur auteurs auteur(s) autore autori автор авторы författare",
        "by contributor contributors contributor(s) 责任者 von par",
    ),
    "editor": ("editors editor(s) edited_by 编者 編者 主编 主編 엮은이 herausgeber",),
    "translator": (
        "translator translators translator(s) translated_by translation 译者 譯者 訳者 翻訳 역자 옮긴이 번역 "
        "übersetzer übersetzt_von traduit_par traduzione traducteur traductor tłumacz tłumaczenie переводчик",
    ),
    "illustrator": ("illustrator illustrators illustrated_by art_by artist 绘者 繪者 イラスト 그린이",),
    "publisher": (
        "publisher publishers publisher(s) publisher_name published_by 出版社 出版者 出版商 出版单位 出版社名 "
        "出版社名称 発行元 発行所 版元 출판사 펴낸곳 발행처 verlag éditeur editeur editorial editora editore "
        "uitgever uitgeverij wydawnictwo wydawca издательство förlag",
        "imprint 出版 発行 発売元 出品方",
    ),
    "published": (
        "publication_date publish_date published_date pub_date pub._date date_published date_of_publication "
        "published published_on published_in publishing_date publication pub_month release_date released release "
        "date_of_release on_sale on_sale_date on-sale_date publishes 出版日期 出版时间 出版時間 出版年 出版年月 "
        "出版日 出版年月日 出版年份 发行日期 發行日期 発売日 発行日 発行年月 発行年月日 刊行日 刊行年月 刊行 発売 "
        "発売予定日 発売年月日 発売年月 初版年月日 출간 출간일 출간일자 발행일 발행일자 출판일 발행 "
        "erscheinungsdatum erscheinungstermin erschienen erschienen_am erscheint_am date_de_parution parution "
        "paru_le à_paraître_le date_de_sortie fecha_de_lanzamiento data_di_uscita in_libreria_dal "
        "date_de_publication fecha_de_publicación fecha_de_edición data_de_publicação data_di_pubblicazione "
        "verschijningsdatum data_wydania дата_выхода utgivningsdatum",
        "first_published originally_published publication_year year_published year_of_publication year "
        "available expected_publication coming 上市日期 上市时间 上架时间 初版 発行年 配信開始日 출판년도 "
        "erscheinungsjahr año_de_edición anno_edizione rok_wydania data_premiery год_издания год",
        "date copyright_year copyright_date 日期 印刷时间",
    ),
    "isbn": (
        "isbn isbn-13 isbn-10 isbn13 isbn10 isbn/ean ean/isbn isbn/upc isbn/issn isbn_number ean ean13 print_isbn "
        "书号 書號 isbn号 isbnコード 标准书号 国际标准书号isbn 条形码",
        "ebook_isbn e-book_isbn eisbn e-isbn digital_isbn online_isbn pdf_isbn epub_isbn audio_isbn sku upc",
    ),
    "pages": (
        "pages page_count number_of_pages no._of_pages print_length length extent 页数 頁數 页码 ページ数 ページ "
        "頁数 페이지 쪽수 seiten seitenzahl nombre_de_pages páginas número_de_páginas pagine liczba_stron страниц",
    ),
    "format": ("format binding book_format 装帧 裝幀 装订 裝訂 包装 제본 einband encuadernación oprawa",),
    "edition": ("edition 版次 auflage édition edición",),
    "series": ("series 丛书 丛书名 叢書 叢書系列 系列 シリーズ シリーズ名 시리즈 reihe cykl seria серия",),
    "subject": ("subject subjects genre genres genre(s) category categories 分类 分類 所属分类 ジャンル 분야",),
    "language": ("language 语言 語言 语种 正文语种 言語 언어 sprache langue idioma lingua język язык",),
    "price": (
        "price our_price sale_price 售价 售價 现价 价格 價格 優惠價 価格 판매가 preis prix precio prezzo cena цена",
    ),
    "list_price": ("list_price rrp retail retail_price pvp cover_price 定价 定價 原价 定価 本体価格 정가",),
    "availability": ("availability",),
}


def label_key(text: str) -> str:
    return narrow(text).casefold().replace(" ", "").replace("_", "")


MEANINGS = {
    label_key(label): (field, rank)
    for field, ranks in _LABELS.items()
    for rank, labels in enumerate(ranks)
    for label in labels.split()
}


def is_label(text: str) -> bool:
    return label_key(text).rstrip(":") in MEANINGS


def _spelled(label: str) -> str:
    """Chinese pages pad short labels with spaces, even `I S B N`."""
    return " ?".join(map(re.escape, label))


LABEL = re.compile("|".join(map(_spelled, sorted(MEANINGS, key=len, reverse=True))), re.IGNORECASE)

OTHER_BOOKS = re.compile(
    r"\b(?:also (?:like|bought|viewed|enjoy|by|of interest|be interested|in th|from)|you (?:may|might)|more (?:books|"
    r"titles|by|from|like|in th)|other (?:books|titles|volumes|editions)|(?:related|similar|recommended) "
    r"(?:books|titles|products|items|for)|recently viewed|bought together|customers who|best ?sellers$|books by)"
    r"|^(?:related|recommended|recommendations)$|相[关關](?:图书|圖書|书籍|書籍|推[荐薦]|商品)|猜你喜[欢歡]|也喜[欢歡]"
    r"|[还還也][买買看]了|同[类類系]|其他版本|其他作品|排行榜|[热熱][销銷]|関連(?:書|商品|図書)|おすすめ|オススメ|既刊"
    r"|관련 ?(?:도서|상품)|추천 ?도서|함께 (?:구매|본)|다른 책",
    re.IGNORECASE,
)
ABOUT_THE_BOOK = re.compile(
    r"(?:(?:book |product |full )?description|about (?:the|this) (?:e?book|title)|synopsis|summary|overview|"
    r"(?:[内內]容|图书|圖書|本书|本書)?(?:[简簡]介|介[绍紹]|提要|紹介)|書籍?概要|(?:この本の)?概要|あらすじ|책 ?소개|"
    r"beschreibung|résumé|sinopsis|opis)\W*",
    re.IGNORECASE,
)
# Headings of a part of a page, or of a page that is about many books or none.
NO_TITLE = re.compile(
    r"(?:(?:(?:all|our|new|latest|recent|featured|forthcoming|upcoming|browse|product|bibliographic|additional|"
    r"more|customer|and|&|books?|titles|releases|arrivals|products|publications|catalog(?:ue)?|details|information|"
    r"info|specifications|reviews|contents|home|shop|search|results|coming soon|best ?sellers|formats|editions|"
    r"about(?: us| the authors?)?|contact(?: us)?|page \d+|(?:page )?not found|404|error|menu|cart)\W*)+|"
    r"(?:最?新[书書刊]|近刊|[图圖][书書]|書籍|全部|商品|基本|[详詳][细細情]|書誌|搜索|検索)"
    r"(?:[书書]|[上架速递推荐薦快一覧列表案内信息情報资資料訊结果結中心目录錄]){0,4}|"
    r"目[录錄次]|首[页頁]|신간(?: ?도서| ?안내)?|새로 ?나온 ?책|전체 ?도서(?: ?목록)?|목차|도서 ?정보)\W*",
    re.IGNORECASE,
)
BOOKS = re.compile(
    r"e?-?books?|[图圖][书書]|[书書]籍|本|(?:국내|외국)?도서|bücher|livres|libros|książki|книги", re.IGNORECASE
)
FORMAT = re.compile(
    r"\W*(?:(?:(?:hard|paper|soft) ?(?:back|cover|bound)|cloth|paper|print|e-?book|kindle|epub|pdf|audio ?(?:book)?|"
    r"(?:mass market|trade|large|digital|edition|binding|library|cd|(?:un)?abridged)|"
    r"[精平][装裝][版本]?|[电電]子[书書版]籍?|"
    r"文庫|単行本|종이책|전자책|반?양장본?)(?!\w)\W*){1,4}",
    re.IGNORECASE,
)
