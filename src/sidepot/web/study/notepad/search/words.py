"""Text search. It is done here, since each database has its own idea of letter case outside ASCII."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")


class Words:
    """What a person searches for: every word, in any order, whatever its case or accents."""

    def __init__(self, asked: str) -> None:
        self.words = folded(asked).split()

    def are_in(self, *texts: str) -> bool:
        text = folded("\n".join(texts))
        return all(word in text for word in self.words)


def folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).replace("’", "'")
