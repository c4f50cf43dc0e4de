"""A site of 2009: layout tables, in GBK that calls itself gb2312."""

from frontlist.demo.site import DemoSite


class Qingtong(DemoSite):
    id = "qingtong"
    list_path = "/newbook.asp"
    book_path = "/book/{key}.htm"
    page_count = 4
    charset = "gbk"
    declared_charset = "gb2312"
