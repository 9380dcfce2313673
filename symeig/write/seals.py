"""A comment with a digest of the rest of the file, by which symeig knows its own output as long as nobody edits it."""

import re
from hashlib import sha256

_WORDS = b"Rendered by symeig, which replaces this file only while it is unedited. "
_SEAL = re.compile(rb"(?:% |<!-- )" + re.escape(_WORDS) + rb"([0-9a-f]{16})(?: -->)?\r?\n")


def _digest(content: bytes) -> bytes:
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16].encode()  # git may change the line ends


def sealed(content: bytes, suffix: str) -> bytes:
    comment = b"%% %s\n" if suffix in (".tex", ".pdf") else b"<!-- %s -->\n"
    end = content.rindex(b"startxref") if suffix == ".pdf" else len(content)  # after all that a PDF finds by offset
    return content[:end] + comment % (_WORDS + _digest(content)) + content[end:]


def is_sealed(content: bytes) -> bool:
    seal = _SEAL.search(content) if _WORDS in content else None
    return seal is not None and seal[1] == _digest(content[: seal.start()] + content[seal.end() :])
