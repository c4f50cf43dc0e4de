<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:dcterms="http://purl.org/dc/terms/" xmlns:opds="http://opds-spec.org/2010/catalog">
  <id>{{ site.url }}/feed.atom</id>
  <title>Paper Comet: books invented for the Frontlist demo</title>
  <updated>{{ site.listed_books()[0].published }}T00:00:00Z</updated>
  {% if page.number < page.last %}
  <link rel="next" type="application/atom+xml" href="/feed.atom?page={{ page.number + 1 }}"/>
  {% endif %}
  {% for book in page.books %}
  <entry>
    <id>urn:isbn:{{ book.isbn }}</id>
    <title>{{ book.full_title }}</title>
    {% for name in book.authors %}
    <author><name>{{ name }}</name></author>
    {% endfor %}
    <updated>{{ book.published }}T00:00:00Z</updated>
    <dcterms:issued>{{ book.published }}</dcterms:issued>
    <dcterms:identifier>urn:isbn:{{ book.isbn }}</dcterms:identifier>
    <category term="{{ book.subject }}"/>
    <summary>{{ book.description }}</summary>
    <link rel="alternate" type="text/html" href="{{ site.link(book) }}"/>
    {% if book.has_cover %}
    <link rel="http://opds-spec.org/image" type="image/svg+xml" href="/covers/{{ book.isbn }}.svg"/>
    {% endif %}
    <link rel="http://opds-spec.org/acquisition/buy" type="text/html" href="{{ site.link(book) }}">
      <opds:price currencycode="{{ book.currency }}">{{ book.price }}</opds:price>
    </link>
  </entry>
  {% endfor %}
</feed>
