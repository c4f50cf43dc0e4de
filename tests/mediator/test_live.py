from tests.support.fake_site import hang
from tests.support.shelves import shelf

ISBN = "9780806513287"


def searchable(frontlist, site, name, query="q={query}"):
    frontlist.add_site(name, site.url, f"<search><url>{site.url}/find?{query}</url></search>")


def live_titles(frontlist, query):
    return [book["title"] for book in frontlist.lines("search", query, "--live")]


def test_a_site_answers_what_it_can_and_the_mediator_filters_by_the_rest(frontlist, site):
    site["/find"] = shelf({"title": "Dune", "price": "£9"}, {"title": "Dear", "price": "£90"}, "War")
    searchable(frontlist, site, "press")
    assert live_titles(frontlist, "c++ sand price:<20 -war") == ["Dune"]
    assert site.paths == ["/find?q=c%2B%2B%20sand"]
    assert frontlist.books() == []


def test_a_field_is_sent_as_such_or_through_the_one_search_box(frontlist, site, new_site):
    plain = new_site()
    site["/find"] = shelf({"title": "Tides", "author": "Ann Reed"})
    plain["/find"] = shelf({"title": "Reed Warblers", "author": "Bo Li"})
    searchable(frontlist, site, "fields", "t={title}&amp;a={author}")
    searchable(frontlist, plain, "box")
    assert live_titles(frontlist, "author:reed") == ["Tides"]
    assert (site.paths, plain.paths) == (["/find?t=&a=reed"], ["/find?q=reed"])


def test_a_site_without_search_answers_from_its_newest_page(frontlist, site):
    site["/1"] = shelf("Moths", "Owls")
    frontlist.add_site("press", site.url + "/{page}")
    assert live_titles(frontlist, "owls") == ["Owls"]
    assert site.paths == ["/1"]


def test_live_results_merge_with_each_other_and_with_the_catalogue(frontlist, site, new_site):
    shop = new_site()
    site["/"] = shelf("Old Owls")
    frontlist.add_site("press", site.url)
    frontlist("crawl")
    site["/"] = shelf("Old Owls", {"title": "New Owls", "isbn": ISBN})
    shop["/find"] = shelf({"title": "New Owls", "isbn": "0-8065-1328-4"})
    searchable(frontlist, shop, "shop")
    books = frontlist.lines("search", "owls", "--live")
    assert [(book["title"], len(book["listings"]), book["id"]) for book in books] == [
        ("Old Owls", 1, "1"),
        ("New Owls", 2, None),
    ]


def test_a_hanging_site_is_named_and_the_others_answer(frontlist, site, new_site):
    stuck = new_site()
    site["/"], stuck["/"] = shelf("Owls"), hang
    frontlist.add_site("good", site.url)
    frontlist.add_site("stuck", stuck.url)
    result = frontlist("search", "owls", "--live")
    assert "Owls" in result.stdout
    assert "stuck: no answer in 5 s" in result.stderr


def test_a_page_that_is_slow_to_read_is_held_to_the_deadline_too(frontlist, site):
    site["/"] = shelf(*["a" * 14 + "!"] * 5_000)
    slow_rules = r'<record css="li"><field name="title" css="a" regex="^(a|aa|a)+\1$"/></record>'
    frontlist.add_site("slow", site.url, rules=slow_rules)
    assert "slow: no answer in 5 s" in frontlist("search", "owls", "--live").stderr


def test_a_site_that_keeps_failing_is_rested(frontlist, site):
    site["/"] = 500
    frontlist.add_site("press", site.url)
    messages = [frontlist("search", "owls", "--live").stderr for _ in range(4)]
    assert "press: the site answered 500" in messages[2]
    assert "press: resting" in messages[3]
    assert len(site.paths) == 3
