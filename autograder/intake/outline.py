"""What a source file defines and imports. It is scanned, not parsed, since it may not parse."""

import re

_DEFINITION = re.compile(r"\n([ \t]*)(?:class|def)[ \t]+(\w+)")
_TOP_DEFINITION = re.compile(r"\n(?:class|def)[ \t]+(\w+)")
_NOT_CODE = re.compile(r'""".*?"""|\'\'\'.*?\'\'\'|#[^\n]*', re.S)
_STUB = re.compile(r"[^\n]*\s*raise NotImplementedError[^\n]*\s*(?:\n[ \t]*@|\n\S|$)")
_IMPORT = re.compile(
    r"\n[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^()]*\)|[^\n#;]*)|import[ \t]+([^\n#;]*))"
)


def top_names(text: str) -> set[str]:
    return set(_TOP_DEFINITION.findall(f"\n{text}"))


def written_functions(text: str) -> set[str]:
    """Names such as `Card.value` and `main`, but for those that are still stubs."""
    text = _NOT_CODE.sub("", f"\n{text}")
    found = list(_DEFINITION.finditer(text))
    ends = [match.start() for match in found[1:]] + [len(text)]
    written, owner = set(), ""
    for match, end in zip(found, ends, strict=False):
        indent, name = match.groups()
        owner = owner if indent else name
        if not _STUB.match(text[match.end() : end].rstrip()):
            written.add(f"{owner}.{name}" if indent else name)
    return written


def imports(text: str) -> dict[str, set[str]]:
    """Each imported module, with the names that the code takes from it."""
    modules: dict[str, set[str]] = {}
    plain: dict[str, str] = {}
    for source, names, listed in _IMPORT.findall(f"\n{text}"):
        if source.strip("."):
            modules.setdefault(source.lstrip("."), set()).update(re.findall(r"\w+", names))
        for part in listed.split(","):
            if spelling := part.split():
                plain[spelling[-1]] = spelling[0]
                modules.setdefault(spelling[0], set())
    for local, module in list(plain.items())[:50]:
        modules[module].update(re.findall(rf"{re.escape(local)}\.(\w+)", text))
    return modules
