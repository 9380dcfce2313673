"""The text of documents, and places in it."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from warnings import catch_warnings

from symeig.core.errors import LimitExceeded, SymeigError
from symeig.proof.entries import Place
from symeig.read.errors import MAX_FILE_BYTES

SUFFIXES = frozenset({".tex", ".md", ".txt", ".ipynb", ".markdown", ".rmd", ".qmd"})


@dataclass(frozen=True, eq=False)
class Source:
    """A file, or one cell of a notebook."""

    file: str
    text: str
    cell: int | None = None

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def place(self, offset: int) -> Place:
        line = bisect_right(self._line_starts, offset)
        return Place(self.file, line, offset - self._line_starts[line - 1] + 1, self.cell)

    def offset(self, line: int, column: int = 1) -> int:
        """Where a line and column are. Past the end of the line or of the text, that end."""
        if line >= len(self._line_starts):
            return len(self.text)
        return min(self._line_starts[max(line, 1) - 1] + max(column, 1), self._line_starts[max(line, 1)]) - 1


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise LimitExceeded(f"{path} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
        if not path.is_file():
            raise SymeigError(f"cannot open {path}: it is not a regular file")
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise SymeigError(f"cannot open {path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SymeigError(f"{path}:{line}: the file is not UTF-8 text; save it as UTF-8") from None
    if "\0" in text:
        raise SymeigError(f"{path} is a binary file, not UTF-8 text")
    return text


def read_cells(path: Path, text: str) -> list[tuple[str, str]]:
    """The kind and the text of each cell of a notebook."""
    import nbformat

    try:
        with catch_warnings(action="ignore"):
            cells = nbformat.reads(text, as_version=4).cells  # type: ignore[no-untyped-call]
        # A later nbformat may have cells of other kinds, which need no source.
        return [(cell.cell_type, cell.get("source", "").replace("\r\n", "\n").replace("\r", "\n")) for cell in cells]
    except Exception as error:  # nbformat lets through whatever a damaged notebook makes it trip over
        cause = error.__cause__ or error
        raise SymeigError(f"{path} is not a whole Jupyter notebook: {str(cause)[:100]}") from None


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"
