"""The many ways that sites have of listing books. A style's placeholders say which fields it shows."""

import re
from dataclasses import dataclass
from html import escape

from tests.support.invented_books import FIELDS
from wrappers.extract.page import Page

_NAMES = {"en": "Example Press", "zh": "示例出版社", "ja": "見本出版", "ko": "보기출판"}


@dataclass(frozen=True)
class Style:
    language: str
    item: str  # what stands between [[ and ]] is only in every third item
    around: str = "<div>{}</div>"
    row: str = "{}"  # around each three items

    def listing(self, shown):
        items = [
            re.sub(r"\[\[(.*?)]]", r"\1" * (n % 3 == 1), self.item).format_map({k: escape(v) for k, v in book.items()})
            for n, book in enumerate(shown)
        ]
        return self.around.format("".join(self.row.format("".join(items[n : n + 3])) for n in range(0, len(items), 3)))

    def expected(self, shown):
        always = re.sub(r"\[\[.*?]]", "", self.item)
        return [
            {name: book[name] for name in FIELDS if f"{{{name}}}" in (self.item if n % 3 == 1 else always)}
            for n, book in enumerate(shown)
        ]


def framed(main, language="en", title=None, head=""):
    """With a menu, a side bar of other books, news and a footer, each a list too."""
    menu = "".join(f'<li><a href="/c/{n}">{word}</a></li>' for n, word in enumerate(["Home", "Art", "Law", "Maps"] * 6))
    picks = "".join(f'<li><a href="/p/{n}"><img src="/i/{n}.jpg">An Older Favourite {n}</a></li>' for n in range(5))
    news = "".join(f'<li><a href="/news/{n}">We win prize number {n}</a> <i>2026-01-0{n}</i></li>' for n in range(1, 7))
    return (
        f'<!doctype html><html lang="{language}"><head><title>{title or _NAMES[language]}</title>{head}</head><body>'
        f'<div id="top"><ul>{menu}</ul></div><div class="wrap"><div class="left">{main}</div>'
        f'<div class="right"><ul>{picks}</ul><ul>{news}</ul></div></div><div id="end">© 2026</div></body></html>'
    )


def page_of(text, url="https://press.example/list"):
    return Page(url, text, name=url)


STYLES = {
    "woo grid with sale prices": Style(
        "en",
        '<li class="product post-{n} instock"><a href="{link}" class="loop-link">[[<span class="onsale">Sale!</span>]]'
        '<img src="{cover}" alt=""><h2 class="loop-product__title">{title}</h2><span class="price">'
        '[[<del><span class="amount">{was}</span></del> <ins>]]<span class="amount">{price}</span>[[</ins>]]</span></a>'
        '<a href="?add-to-cart={n}" class="button">Add to basket</a></li>',
        '<ul class="products">{}</ul>',
    ),
    "theme that says everything twice": Style(
        "en",
        '<li class="grid__item"><div class="card"><div class="card__media"><img src="{cover}" alt="{title}"></div>'
        '<div class="card__inner"><h3 class="card__heading"><a href="{link}">{title}</a></h3></div>'
        '<div class="card__content"><h3 class="card__heading h5"><a href="{link}">{title}</a></h3>'
        '<span class="visually-hidden">Vendor:</span><div class="caption">{author}</div><div class="price">'
        '<div class="price__regular"><span class="visually-hidden">Regular price</span>'
        '<span class="price-item price-item--regular">{price}</span></div><div class="price__sale">'
        '<s class="price-item price-item--regular">[[{was}]]</s>'
        '<span class="price-item price-item--sale">{price}</span>'
        "</div></div></div></div></li>",
        "<ul>{}</ul>",
    ),
    "views fields": Style(
        "en",
        '<div class="views-row views-row-{n}"><div class="views-field views-field-field-image"><a href="{link}">'
        '<img src="{cover}"></a></div><div class="views-field views-field-title"><span class="field-content">'
        '<a href="{link}">{title}</a></span></div>[[<div class="views-field views-field-field-subtitle">A Life in {n} '
        'Maps</div>]]<div class="views-field views-field-field-author"><div class="field-content">{author}</div></div>'
        '<div class="views-field"><span class="views-label">Pub Date: </span><span>{published}</span></div></div>',
    ),
    "utility classes": Style(
        "en",
        '<a href="{link}" class="group block"><div class="aspect-[2/3]">'
        '<img src="{cover}" alt="Cover of {title}"></div>'
        '<p class="mt-2 font-bold">{title}</p><p class="text-sm">{author}</p>'
        '<p class="text-xs">Paperback · {price}</p></a>',
    ),
    "generated classes in rows": Style(
        "en",
        '<div class="css-1a2b3c"><div class="css-9x8y7z"><img src="{cover}">'
        '</div><span class="css-4d5e6f">Fiction</span>'
        '<div class="css-7g8h9i"><a href="{link}">{title}</a></div>'
        '<div class="css-0j1k2l">by <a href="/a/{n}">{author}</a>'
        '</div><div class="css-3m4n5o">{price}</div></div>',
        row='<div class="css-6p7q8r">{}</div>',
    ),
    "definition list": Style(
        "en", '<dt><a href="{link}">{title}</a></dt><dd>{author}</dd><dd>ISBN {isbn}, {price}</dd>', "<dl>{}</dl>"
    ),
    "headings and paragraphs": Style(
        "en",
        '<h3>{title}</h3><p><img src="{cover}"> By {author}</p><p>{blurb}</p>[[<p>Winner of a prize.</p>]]'
        '<p>{published} | {price} | ISBN: {isbn}</p><p><a href="{link}">Read more</a></p><hr>',
    ),
    "lines": Style("en", '<a href="{link}">{title}</a> by {author} ({published})<br>', "<h1>New books</h1><p>{}</p>"),
    "citations": Style(
        "en", "<li>{author}. <i>{title}</i>. {publisher}, {published}. ISBN {isbn}.</li>", "<ol>{}</ol>"
    ),
    "author first": Style(
        "en",
        '<article><p class="kicker"><a href="/authors/{n}">{author}</a></p><h2><a href="{link}">{title}</a>'
        '[[ <span class="badge">New</span>]]</h2><time>{published}</time>[[<p>{price}</p>]]<p>{blurb}</p></article>',
        "<h1>Our books</h1>{}",
    ),
    "table without a heading": Style(
        "en",
        '<tr><td>{n}</td><td>{isbn}</td><td><a href="{link}">{title}</a></td><td>{author}</td><td>{price}</td></tr>',
        "<table>{}</table>",
    ),
    "table with the author first": Style(
        "en",
        "<tr><td>{author}</td><td>{title}</td><td>{publisher}</td><td>{published}</td></tr>",
        "<table><tr><td>Author</td><td>Title</td><td>Imprint</td><td>Release Date</td></tr>{}</table>",
    ),
    "covers only": Style(
        "en", '<a href="{link}"><img src="{cover}" alt="Book cover: {title}"></a>', '<div class="books">{}</div>'
    ),
    "formats inside": Style(
        "en",
        '<div class="result"><img src="{cover}"><div><h4><a href="{link}">{title}</a></h4><span>{author}</span>'
        '<ul><li><a href="{link}#p">Paperback</a> <b>{price}</b></li><li><a href="{link}#e">Ebook</a> <b>$4.99</b></li>'
        '</ul><img src="/stars.png" alt="4 out of 5 stars"></div></div>',
    ),
    "covers as backgrounds": Style(
        "en",
        '<div><a href="{link}"><div style="background-image:url({cover})"></div></a><h3>{title}</h3>'
        '<div class="author"><div>By</div><div>{author}</div></div><p>{price}</p></div>',
    ),
    "author and title in one link": Style("en", '<p><a href="{link}">{author} – {title}</a> {price}</p>'),
    "publisher in brackets": Style(
        "en", '<li><a href="{link}"><em>{title}</em></a>, {author} ({publisher})</li>', "<h1>Books</h1><ul>{}</ul>"
    ),
    "two headings": Style(
        "en",
        '<div><a href="{link}"><img src="{cover}"></a><h2 class="heading-title">{title}</h2>'
        '<h5 class="heading-title">{author}</h5></div>',
    ),
    "a name below an optional line": Style(
        "en", '<div><h2><a href="{link}">{title}</a></h2>[[<p>Second Edition</p>]]<p>{isbn}</p><p>{author}</p></div>'
    ),
    "table with a caption row and a pager": Style(
        "zh",
        '<tr><td><a href="{link}">{title}</a></td><td>{author}</td><td>{price}</td><td>{published}</td></tr>',
        '<table><tr><td colspan="4">新书快递</td></tr><tr><td>书名</td>'
        "<td>作者</td><td>定价（元）</td><td>出版日期</td></tr>"
        '{}<tr><td colspan="4">共120条 <a href="?p=2">下一页</a></td></tr></table>',
    ),
    "titles cut short": Style(
        "zh",
        '<li><a href="{link}"><img data-original="{cover}" src="/wait.gif">'
        '</a><p><a href="{link}" title="{title}">{short}'
        "</a></p><p>{author} 著</p><p>￥{price}</p></li>",
        "<ul>{}</ul>",
    ),
    "padded labels": Style(
        "zh",
        '<td><table><tr><td rowspan="4"><img src="{cover}"></td><td><a href="{link}"><b>《{title}》</b></a></td></tr>'
        "<tr><td>作　　者：{author}</td></tr><tr><td>书号：{isbn} 定价：{price}元</td></tr>"
        "<tr><td>出版时间：{published}</td></tr></table></td>",
        "<table>{}</table>",
        "<tr>{}</tr>",
    ),
    "mall": Style(
        "zh",
        '<li class="line{n}"><a class="pic" href="{link}"><img src="{cover}">'
        '</a><p class="name"><a href="{link}">{title}'
        '</a></p><p class="detail">{blurb}</p><p class="price"><span class="now_price">¥{price}</span><a>定价：</a>'
        '<span class="pre_price">¥{was}</span><span>(7.5折)</span></p>'
        '<p class="star"><a href="{link}#c">{n}1条评论</a></p>'
        '<p class="book_author"><span><a href="/s?a={n}">{author}</a> 著</span><span> /{published}</span><span> /'
        '<a href="/s?p={n}">{publisher}</a></span></p><a href="javascript:add({n})">加入购物车</a></li>',
        "<ul>{}</ul>",
    ),
    "packed line": Style(
        "zh",
        '<div><h2><a href="{link}">{title}</a></h2>'
        "<div>{author} / [[李译文 / ]]{publisher} / {published} / {price}元</div></div>",
    ),
    "labels in spans": Style(
        "zh",
        '<dl><dt><a href="{link}"><img src="{cover}"></a></dt><dd>'
        '<a href="{link}">{title}</a></dd><dd><span>作者</span>'
        "<span>{author}</span></dd>[[<dd><span>译者</span><span>李译文</span></dd>]]<dd><span>出版社</span>"
        "<span>{publisher}</span></dd><dd><span>定价</span><span>{price}</span></dd></dl>",
    ),
    "bare card": Style(
        "zh", '<a href="{link}"><img src="{cover}"><div>{title}</div><div>{author}</div><div>¥ {price}</div></a>'
    ),
    "one line of labels": Style(
        "zh",
        '<div class="item"><h4><a href="{link}">{title}</a></h4><ul><li>作者：<a href="/s?k={n}">{author}</a>，出版社：'
        '<a href="/m/{n}">{publisher}</a>，出版日期：{published}</li>'
        "<li>優惠價：<b>79</b>折<b>{price}</b>元</li></ul></div>",
    ),
    "roles in brackets": Style(
        "ja",
        '<li><a href="{link}"><figure><img src="{cover}"></figure>'
        '<p class="cat">コンピュータ</p><p class="ttl">{title}</p>'
        "<p>{author}（著）</p><p>定価：{price}（税込）</p><p>{published}発売</p></a></li>",
        "<ul>{}</ul>",
    ),
    "facts in a definition list": Style(
        "ja",
        '<section><h3><a href="{link}">{title}</a></h3><dl><dt>著者</dt>'
        "<dd>{author}</dd><dt>発売日</dt><dd>{published}</dd>"
        "<dt>ISBN</dt><dd>{isbn}</dd><dt>定価</dt><dd>{price}</dd></dl><p>{blurb}</p></section>",
    ),
    "release calendar": Style(
        "ja",
        '<tr><td>{published}</td><td><a href="{link}">{title}</a></td><td>{author}</td>'
        "<td>{publisher}</td><td>{price}</td></tr>",
        "<h1>新刊一覧</h1><table>{}</table>",
    ),
    "bars": Style(
        "ko",
        '<div class="box"><a href="{link}"><img src="{cover}"></a><ul>'
        '<li>[국내도서] <a href="{link}" class="bo3"><b>{title}'
        '</b></a></li><li><a href="/s?a={n}">{author}</a> (지은이) |'
        ' <a href="/s?p={n}">{publisher}</a> | {published}</li>'
        '<li><span>{was}</span> → <span class="p2"><b>{price}</b></span> (10%할인), 마일리지 700원</li></ul></div>',
    ),
    "abbreviated classes": Style(
        "ko",
        '<li><img class="lazy" data-original="{cover}"><div class="info_name"><span class="gd_res">[도서]</span> '
        '<a class="gd_name" href="{link}">{title}</a></div><div class="info_pubGrp"><span class="info_auth">'
        '<a href="/s?a={n}">{author}</a> 저</span> <span class="info_pub"><a href="/s?p={n}">{publisher}</a></span> '
        '<span class="info_date">{published}</span></div><div class="info_price"><strong>{price}</strong> '
        '<span class="dash">{was}</span></div></li>',
        "<ul>{}</ul>",
    ),
    "board": Style(
        "ko",
        '<tr><td>{n}</td><td><a href="{link}">{title}</a></td><td>{author}</td>'
        "<td>{published}</td><td>{price}</td></tr>",
        "<table><thead><tr><th>번호</th><th>도서명</th><th>지은이</th><th>발행일</th>"
        "<th>정가</th></tr></thead>{}</table>",
    ),
}
