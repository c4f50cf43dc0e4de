"""Rules to one FLWOR query, nested as they are: a member is `for … return`, and an atom or a set is a `let`.

The query's context item is the page's document, and its result is <records>.
"""

import re
from textwrap import indent

import regex

from wrappers.config.types import Blocks, Field, Filter, Group, Rules, XQuery
from wrappers.raw_xml import is_element_name
from wrappers.xquery.library import prolog
from wrappers.xquery.syntax import literal, regex_for_xquery
from wrappers.xquery.values import nodes, not_markup, strings


def compile_rules(rules: Rules) -> str:
    match rules.records:
        case XQuery(text):
            return text + "\n"
        case Group() as group:
            records = _members(group, "/*", "record", depth=0)
        case Blocks() as blocks:
            records = _matches(blocks)
        case _:
            raise not_markup("it has no <record> or <regex>")
    if rules.filters:
        records = f"(\n{indent(records, '  ')}\n){''.join(map(_filter, rules.filters))}"
    body = f"<records>{{\n{indent(records, '  ')}\n}}</records>\n"
    embedded = "(: The context is the document that <within> finds in the page. :)\n\n" if rules.within else ""
    return f'xquery version "3.1";\n\n{embedded}{prolog(body)}{body}'


def _members(group: Group, context: str, tag: str, depth: int) -> str:
    node = f"$node{depth or ''}"
    found = nodes(group.selector, context) if group.selector else context
    if group.span:
        found = f"local:runs({found}, {'true' if group.span == 'from' else 'false'}())"
    lines = [f"for {node} in {found}"]
    variables: dict[str, str] = {}
    contents: list[str] = []
    every: list[str] = []
    # Templates go last, so that they may use any other field.
    for rule in sorted(group.fields, key=lambda rule: isinstance(rule, Field) and rule.value.template is not None):
        variable = _variable(rule.name, every)
        if isinstance(rule, Field):
            lines.append(f"let {variable} := {strings(rule.value, node, rule.name, variables)}")
            variables.setdefault(rule.name, variable)
            contents.append(f"{variable} ! {_element(rule.name, '.')}")
        else:
            lines.append(f"let {variable} := (\n{indent(_members(rule, node, rule.name, depth + 1), '  ')}\n)")
            contents.append(variable)
        every.append(variable)
    lines.append(f"where exists(({', '.join(every)}))")
    lines.append("return " + _element(tag, "\n" + indent(",\n".join(contents), "  ") + "\n"))
    return "\n".join(lines)


def _matches(blocks: Blocks) -> str:
    pattern = regex.compile(blocks.regex)
    plain = (number for number in range(1, pattern.groups + 1) if number not in pattern.groupindex.values())
    numbered = sorted([*pattern.groupindex.items(), *zip(blocks.fields, plain, strict=False)], key=lambda pair: pair[1])
    translated, flags = regex_for_xquery(blocks.regex)
    if blocks.tag is None:
        found = "/*"
    else:
        found = f"outermost(//{blocks.tag})" if blocks.index is None else f"(//{blocks.tag})[{blocks.index + 1}]"
    contents = (f"local:plain($match//fn:group[@nr = {number}]) ! {_element(name, '.')}" for name, number in numbered)
    return "\n".join(
        [
            f"for $block in {found}",
            "let $html := serialize($block, "
            'map {"method": "html", "indent": false(), "escape-uri-attributes": false()})',
            f"for $match in analyze-string($html, {literal(translated)}, {literal('i' + flags)})/fn:match",
            "return " + _element("record", "\n" + indent(",\n".join(contents), "  ") + "\n") + "[*]",
        ]
    )


def _filter(rule: Filter) -> str:
    field = rule.field if is_element_name(rule.field) else f"field[@name = {literal(rule.field)}]"
    test = f"{field}[matches(., {', '.join(map(literal, regex_for_xquery(rule.regex)))})]"
    return f"[{test}]" if rule.keep else f"[not({test})]"


def _element(name: str, content: str) -> str:
    if is_element_name(name):
        return f"<{name}>{{{content}}}</{name}>"
    return f'<field name="{{{literal(name)}}}">{{{content}}}</field>'


def _variable(name: str, taken: list[str]) -> str:
    variable = "$" + (name.lower() if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) else "field")
    while variable in taken or variable.rstrip("0123456789") == "$node":
        variable += "_"
    return variable
