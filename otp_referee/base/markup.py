"""What is written in a text and is not its words: markup, and the syntax of other formats."""

import html
import re

_TAG = r"</?(?:[a-z][\w.:-]*(?: [^<>]{0,200}=[^<>]{0,200})?|\d[\d:.]+) ?/?>"
_BREAK = re.compile(r"<(?:br|/?p|/?div|/li|newline) ?/?>", re.IGNORECASE)
_SIGNS = re.compile(r"[<&*_`:\[{~]")
_UNSAID = re.compile(
    rf"{_TAG}|<[@#!][^<>]{{1,80}}>|\{{\\[^{{}}]{{0,200}}\}}"  # tags, mentions, subtitle styles
    r"|!\[[^\[\]]*\]\([^()]*\)|\[\^\w+\]|<?https?://\S+"  # images, footnotes, addresses
    r"|(?<!\w):[a-z][\w+-]{1,40}:(?!\w)"  # emoji by name
)
_LINK = re.compile(r"(?<!!)\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`|~~)(?=\S)([^*`]{1,500}?)(?<=\S)\1(?![\w*])")
# UTF-8 that some program once read as Windows-1252 or Latin-1, and saved again.
_TAIL = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_MANGLED = re.compile(f"[ÂÃÅ]{_TAIL}|â[€\x80]{_TAIL}|ð[Ÿ\x9f]{_TAIL}{{2}}")
# How files start that are never a tale, a transcript or a deck as they stand.
_OPENINGS = {
    "CHAT (CLAN)": r"@(?:UTF8|Begin)",
    "Praat TextGrid": r'File type = "ooTextFile',
    "ASS": r"\[Script Info\]",
    "XML": r"<\?xml|<(?!v )\w[\w:-]*(?: [\w:]+=[^<>]*)?>\s*<\w[\w:-]*(?: [\w:]+=[^<>]*)?>\s*[<\n]",
    "LaTeX": r"(?:%.*\n)*\\\w+[{\[]",
    "iCalendar / vCard": r"BEGIN:V",
    "e-mail": r"(?:[\w-]+: .*\n)*(?:MIME-Version|Message-ID|Return-Path|Received):",
    "RTTM": r"SPEAKER \S+ \d+ \d",
    "CTM": r"(?:\S+ \w \d+\.\d+ \d+\.\d+ \S.*\n){2}",
    "CoNLL": r"# (?:sent_id|newdoc|text =)",
    "YAML": r"(?:---\n)?(?:[a-z_]+:.*\n)*? *- [a-z_]+: .*\n +[a-z_]+: ",
    "INI / TOML": r"(?:(?:\[.*\]|[#;].*|)\n)*(?:\s*[\w.-]+ ?= ?\S.*\n){2}",
    "SQL": r"(?:--.*\n|\n)*(?:CREATE TABLE|INSERT INTO)",
    "script": r"#!/|<\?php|(?:from \S+ )?import [\w.]+\n|(?:def|function) \w+\(",
}


def without_markup(line: str) -> str:
    """The words of a line of HTML, Markdown or chat."""
    if not _SIGNS.search(line):
        return line
    line = _UNSAID.sub("", _LINK.sub(r"\1", _BREAK.sub(" ", line)))
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), _EMPHASIS.sub(r"\2", line))


def unmangled(text: str) -> str:
    """The text with "Ã©" as "é" again."""

    def mend(found: re.Match[str]) -> str:
        codes = (c.encode("latin-1" if c <= "\xff" else "cp1252") for c in found[0])
        return b"".join(codes).decode("utf-8", "replace")

    return _MANGLED.sub(mend, text)


def with_line_breaks(text: str) -> str:
    """The text with its `<br>` and `<p>` as line ends."""
    return _BREAK.sub("\n", text)


def foreign_format(head: str) -> str | None:
    """The name of the structured format that a text starts in, if it is one that is not read."""
    head = head[:2000].lstrip() + "\n"
    return next((name for name, opening in _OPENINGS.items() if re.match(opening, head)), None)
