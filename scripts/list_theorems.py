"""Writes the kernel's laws and cited theorems into the tables of docs/theorems.md."""

import re
from pathlib import Path

from symeig.kernel import CITED, LAWS

PAGE = Path(__file__).parents[1] / "docs" / "theorems.md"
RULE = "A rule: see below."


def updated(page):
    laws = "".join(f"| `{name}` | `{law}` |\n" for name, law in LAWS.items())
    cited = "".join(
        f"| `{name}` | {entry.title} | {f'`{entry.statement}`' if entry.statement is not None else RULE} |\n"
        for name, entry in CITED.items()
    )
    tables = iter((laws, cited))
    return re.sub(r"(?m)(^\| `.*\n)+", lambda _: next(tables), page)


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text("utf-8")), "utf-8")
