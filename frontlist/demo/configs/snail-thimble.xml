<?xml version="1.0" encoding="utf-8"?>
<config name="Snail &amp; Thimble" publisher="Snail &amp; Thimble" language="en" currency="GBP">
  <url>{base}/our-books?page={page}</url>
  <beginPage>1</beginPage>
  <endPage>2</endPage>
  <record css=".entry">
    <field name="title" css="h2"/>
    <field name="subtitle" css="h3"/>
    <field name="link" css="h2 a"/>
    <field name="cover" css="img"/>
    <field name="author" css="em" split="&amp;"/>
    <field name="translator" css=".translator"/>
    <field name="description" css="blockquote"/>
    <field name="subject" css="b"/>
    <field name="series" css="cite"/>
    <field name="format" css=".colophon" regex="^(\S+)"/>
    <field name="pages" css=".colophon" regex="(\d+) pages"/>
    <field name="price" css=".colophon" regex="(£[\d.]+)"/>
    <field name="published" css=".colophon" regex="Out (.+?) ·"/>
    <field name="isbn" css=".colophon" regex="ISBN (\S+)"/>
  </record>
  <fetch delay="0" concurrency="8"/>
</config>
