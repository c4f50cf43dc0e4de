<?xml version="1.0" encoding="utf-8"?>
<config name="青桐科技出版社" publisher="青桐科技出版社" language="zh" currency="CNY">
  <url>{base}/newbook.asp?page=</url>
  <beginPage>1</beginPage>
  <endPage>4</endPage>
  <tag>table</tag>
  <index>2</index>
  <regex><![CDATA[<td rowspan="2">(?:<img src="(?<cover>[^"]+)"[^>]*>)?</td>\s*<td><a href="(?<link>[^"]+)">(?<title>.+?)</a></td>\s*<td>(?<author>.*?)</td>\s*<td>(?<translator>.*?)</td>\s*<td>(?<subject>.*?)</td>\s*<td>(?<isbn>.*?)</td>\s*<td>(?<published>.*?)</td>\s*<td>(?<price>.*?)</td>.*?<td colspan="7">(?<description>.*?)</td>]]></regex>
  <fetch delay="0" concurrency="8"/>
</config>
