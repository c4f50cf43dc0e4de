<?xml version="1.0" encoding="utf-8"?>
<!-- Open-access presses that keep their metadata in Thoth. To follow some only, add publishers: [\"UUID\"] to books().
     Written from the server's source code and its own GraphQL queries, 2026. Not checked live. -->
<config name="Thoth" newestFirst="true" enabled="false">
  <set name="newest">workStatuses: [ACTIVE], order: {field: PUBLICATION_DATE, direction: DESC}</set>
  <set name="keys">titles { title subtitle canonical } publicationDate landingPage coverUrl doi pageCount
    abstracts(limit: 2, markupFormat: JATS_XML) { content } imprint { publisher { publisherName } }
    contributions(order: {field: CONTRIBUTION_ORDINAL, direction: ASC}) { fullName contributionType }
    publications { isbn publicationType prices { currencyCode unitPrice } }</set>
  <url>https://api.thoth.pub/graphql</url>
  <json>{"query": "{ books(limit: 100, offset: {offset}, {newest}) { {keys} } }"}</json>
  <pageSize>100</pageSize>
  <endPage>10</endPage>
  <record json="data.books">
    <field name="title" json="(titles[?canonical] || titles)[0].title" html="true"/>
    <field name="subtitle" json="(titles[?canonical] || titles)[0].subtitle" html="true"/>
    <field name="publisher" json="imprint.publisher.publisherName"/>
    <field name="published" json="publicationDate"/>
    <field name="pages" json="pageCount"/>
    <field name="description" json="abstracts[0].content" html="true"/>
    <field name="link" json="landingPage || doi"/>
    <field name="cover" json="coverUrl"/>
    <field name="doi" json="doi" regex="10\..+"/>
    <group name="contributors" json="contributions">
      <field name="name" json="fullName"/>
      <field name="role" json="contributionType"/>
    </group>
    <group name="formats" json="publications[?isbn]">
      <field name="isbn" json="isbn"/>
      <field name="format" json="publicationType"/>
      <field name="price" json="prices[0].unitPrice"/>
      <field name="currency" json="prices[0].currencyCode"/>
    </group>
  </record>
  <search>
    <url>https://api.thoth.pub/graphql</url>
    <json>{"query": "query($words: String) { books(limit: 20, filter: $words, {newest}) { {keys} } }",
      "variables": {"words": "{query}"}}</json>
  </search>
</config>
