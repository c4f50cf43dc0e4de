"""`extends`: a config that takes its rules from the base config of its platform."""

from pathlib import Path

from lxml import etree

from wrappers.config.document import fault, load_document, text_of

SHIPPED_CONFIGS = Path(__file__).parents[2] / "site_configs"


def extended(root: etree._Element, path: Path) -> etree._Element:
    """The config with what it inherits filled in, and every <set> put in its {place}."""
    variables = _variables(root)
    if (name := root.get("extends")) is not None:
        base = load_document(_base_path(root, name, path))
        variables = _variables(base) | variables
        own = {child.tag for child in root} | _unwanted(root, base)
        for child in [child for child in base if child.tag not in own]:
            for node in child.iter():
                node.sourceline = root.sourceline  # type: ignore[misc]  # errors then name the line that brought it in
            root.append(child)
        root.attrib.update({key: value for key, value in base.items() if key not in root.attrib})
    elif "without" in root.attrib:
        raise fault(root, "without says nothing unless the config extends a platform", "Take it out.")
    for name, value in variables.items():
        if not value:
            raise fault(root, f"{{{name}}} has no value", f'Add <set name="{name}">…</set>.')
        _substitute(root, f"{{{name}}}", value)
    return root


def _unwanted(root: etree._Element, base: etree._Element) -> set[str]:
    names, offered = set(root.get("without", "").replace(",", " ").split()), {str(child.tag) for child in base}
    for name in sorted(names - offered):
        raise fault(root, f"the platform has no <{name}> to do without", f"Choose from {', '.join(sorted(offered))}.")
    return names


def _variables(root: etree._Element) -> dict[str, str]:
    # A base appends paths to an address, which people paste with or without its last slash.
    return {str(element.get("name")): text_of(element).removesuffix("/") for element in root.findall("set")}


def _base_path(root: etree._Element, name: str, path: Path) -> Path:
    folders = (SHIPPED_CONFIGS / "platforms", path.parent / "platforms")
    bases = {base.stem: base for folder in folders for base in folder.glob("*.xml")}
    if name not in bases:
        raise fault(root, f"there is no platform “{name}”", f"Choose from {', '.join(sorted(bases))}.")
    return bases[name]


def _substitute(root: etree._Element, placeholder: str, value: str) -> None:
    for node in root.iter():
        node.text = node.text and node.text.replace(placeholder, value)
        node.attrib.update({key: text.replace(placeholder, value) for key, text in node.items()})
