(: White space folded, line by line; nothing if no text is left. :)
declare function local:tidy($text as xs:string?) as xs:string? {
  let $lines := tokenize($text, "\n") ! normalize-space(replace(., "[\p{Z}&#x85;]", " "))
  return string-join($lines[.], "&#10;")[.]
};

(: What a reader sees of an element, with a line end between blocks. :)
declare function local:visible($element as element(), $omitted as node()*) as xs:string? {
  let $flow := string-join(local:flow($element, $omitted), "&#xE000;")
  let $prices-apart := replace($flow, "(\d[.,]\d\d)&#xE000;+(\d)", "$1 $2")
  return local:tidy(translate($prices-apart, "&#xE000;", ""))
};

declare function local:flow($element as element(), $omitted as node()*) as xs:string* {
  for $child in $element/node()
  let $edge := if (name($child) = $BLOCKS) then "&#10;" else if (name($child) = $STRUCK) then " " else ()
  return
    if ($child instance of text()) then translate($child, "&#10;", " ")
    else if (name($child) = $HIDDEN or exists($child intersect $omitted)) then $edge
    else ($edge, local:flow($child, $omitted), $edge)
};

declare function local:text($item as item(), $omitted as node()*) as xs:string? {
  typeswitch ($item)
    case element(meta) return local:tidy($item/@content)
    case element(script) return local:tidy($item)
    case element() return local:visible($item, $omitted)
    default return local:tidy(translate(string($item), "&#10;", " "))
};

(: A price that is struck out counts only if there is no other. :)
declare function local:price($item as item(), $omitted as node()*) as xs:string? {
  let $struck := $item[. instance of element()]//*[name() = $STRUCK]
  return (local:text($item, ($omitted, $struck))[matches(., "\d")], local:text($item, $omitted))[1]
};

declare function local:link($item as item(), $omitted as node()*) as xs:string? {
  (local:tidy(($item[. instance of element()]/descendant-or-self::*/@href)[1]), local:text($item, $omitted))[1]
};

(: The real picture, also where src holds a placeholder. :)
declare function local:cover($item as item(), $omitted as node()*) as xs:string? {
  let $holder := if ($item instance of attribute(src)) then $item/.. else $item[. instance of element()]
  let $image := (($holder/descendant-or-self::img)[1], $holder)[1]
  let $sources := for $name in ($LAZY_SOURCES, "src", "srcset") return $image/@*[name() = $name]
  let $source := $sources[normalize-space()][not(starts-with(normalize-space(), "data:"))][1]
  let $background := local:cut($image/@style, "url\(\s*[&apos;&quot;]?([^&apos;&quot;)]+)", "")
  return
    if (empty($holder)) then local:largest(string($item))
    else if ($source) then (if (name($source) = "src") then local:tidy($source) else local:largest($source))
    else ($background, local:tidy($image/@href), $holder[. is $item] ! local:text(., $omitted))[1]
};

declare function local:largest($srcset as xs:string) as xs:string? {
  let $sized :=
    for $match in analyze-string($srcset, "(?:^|,)\s*(\S+)\s+(\d+(?:\.\d+)?)[wx]")/fn:match
    stable order by number($match/fn:group[2]) descending
    return string($match/fn:group[1])
  return ($sized, local:tidy(replace($srcset, ",(\s|/|http).*", "", "s")))[1]
};

(: For each match, the first group that took part; the whole match if the regex has no group. :)
declare function local:cut($texts as xs:string*, $regex as xs:string, $flags as xs:string) as xs:string* {
  for $text in $texts, $match in analyze-string($text, $regex, $flags)/fn:match
  return local:tidy(($match//fn:group, $match)[1])
};

declare function local:split($texts as xs:string*, $separator as xs:string) as xs:string* {
  $texts ! tokenize(., $separator, "q") ! local:tidy(.)
};

(: The first of the values that is not empty. :)
declare function local:first($alternatives as array(*)) as item()* {
  array:fold-left($alternatives, (), function($found, $next) { if (exists($found)) then $found else $next })
};

(: Each run of siblings in an element of its own: from a selected element to the next, or between them. :)
declare function local:runs($selected as node()*, $from as xs:boolean) as element()* {
  for $parent in $selected/..
  for tumbling window $run in $parent/node()
    start $start at $at when exists($start intersect $selected) or ($at = 1 and not($from))
  return <run>{ if ($from) then $run else $run except $selected }</run>
};

(: The rest of the line after a label, or the next cell. :)
declare function local:labelled($scope as element(), $labels as xs:string*) as xs:string? {
  (for $label in $labels, $node in $scope//text()[not(name(..) = $HIDDEN)]
   let $text := string(local:text($node, ()))
   where matches($text, $label, "i")
   let $holder := $node/ancestor-or-self::node()[ancestor::* intersect $scope]
     [following-sibling::node()[. instance of element() or normalize-space()] or name() = $ROWS][1]
   let $after := local:line($holder[not(name() = $ROWS)]/following-sibling::node(), "")
   let $value := (replace($text, "^.*?(" || $label || ")", "", "i")[.], $after)[1]
   return local:tidy(replace(replace($value, $TRAILING_LABEL, ""), "^[:： ]+", "")))[1]
};

declare function local:line($nodes as node()*, $text as xs:string) as xs:string {
  let $node := head($nodes)
  let $piece := if ($node instance of element()) then $node[not(name() = $HIDDEN)] ! local:visible(., ()) else $node
  return
    if (empty($node) or (name($node) = $BLOCKS and matches($text, "[^:：\s&#xA0;]"))) then normalize-space($text)
    else if (name($node) = ("td", "dd")) then string($piece)
    else if (name($node) = ("br", "dt") or ($node instance of element() and matches($piece, "^\p{L}[\w\s\-]{0,15}[:：]([^/]|$)")))
    then normalize-space($text)
    else local:line(tail($nodes), $text || $piece)
};

(: A stretch of HTML as text. :)
declare function local:plain($html as xs:string?) as xs:string? {
  let $blocks := replace(translate($html, "&#10;", " "), "</?(" || string-join($BLOCKS, "|") || ")( [^>]*)?>", "&#10;")
  let $text := replace(replace($blocks, "<(script|style).*?</\1>|<[^>]*>", "", "s"), "&amp;nbsp;", " ")
  return local:tidy(replace(replace(replace($text, "&amp;lt;", "<"), "&amp;gt;", ">"), "&amp;amp;", "&amp;"))
};

declare function local:scaled($texts as xs:string*, $places as xs:string?) as xs:string* {
  let $zeros := string-join((1 to xs:integer(($places[matches(., "^[0-9]$")], 0)[1])) ! "0")
  for $text in $texts
  return
    if (matches($text, "^[0-9]+$") and $zeros) then format-number(xs:decimal($text) div xs:decimal("1" || $zeros), "0." || $zeros)
    else $text
};

(: A value as part of an address; the signs in $kept stay as they are. :)
declare function local:escaped($text as xs:string, $kept as xs:string) as xs:string {
  string-join(string-to-codepoints($text) ! codepoints-to-string(.) ! (if (contains($kept, .)) then . else encode-for-uri(.)))
};
