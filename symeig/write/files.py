"""Choosing the format, running pdflatex, and putting the finished files in place."""

import os
import re
import shutil
import stat
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from symeig.core.errors import SymeigError
from symeig.proof.derivation import Derivation
from symeig.write import html, latex, markdown
from symeig.write.composing import compose
from symeig.write.figures import drawn
from symeig.write.outline import Chapter, Phrase, Picture, pictures
from symeig.write.phrases import prose, slug
from symeig.write.seals import is_sealed, sealed

SUFFIXES = (".tex", ".pdf", ".html", ".md")
_NO_PDFLATEX = (
    "a PDF needs pdflatex, which is not on the PATH. Install TeX Live (on Debian or Ubuntu: apt install "
    "texlive-latex-recommended lmodern), MacTeX or MiKTeX, or render to .html, which needs no TeX"
)
_PDFLATEX_SECONDS = 300


def _content(derivation: Derivation, chapter: Chapter, level: int) -> str:
    if derivation.sources:  # only a document pays for loading the reader
        from symeig.read.reader import CheckedDocument
        from symeig.write.report import marked_up

        if isinstance(derivation, CheckedDocument):
            return marked_up(derivation, chapter.anchor, level)
    return html.body(chapter, level)


def _html(derivations: Sequence[Derivation], title: Phrase) -> bytes:
    titled = [Derivation(each.title) if each.sources else each for each in derivations]  # a report needs no outline
    chapters, level = compose(titled), min(len(derivations), 2)
    contents = [_content(derivation, chapter, level) for derivation, chapter in zip(derivations, chapters, strict=True)]
    return html.document(chapters, contents, title).encode()


def _with_figures(derivations: Sequence[Derivation], name: str, title: Phrase) -> dict[str, bytes]:
    """A .tex or .md file after the figures that it refers to."""
    stem, suffix = os.path.splitext(name)
    writer, form = (markdown, "svg") if suffix.lower() == ".md" else (latex, "pdf")
    if not re.fullmatch(r"[\w-]+", stem, re.ASCII):  # safe in TeX and in a link, and still no other document's
        stem = f"{slug(stem) or 'symeig'}-{crc32(os.fsencode(stem)):08x}"

    def figure_file(picture: Picture) -> str:
        return f"{stem}-figure-{picture.number}.{form}"

    chapters = compose(derivations)
    figures = {figure_file(p): drawn(p, form) for chapter in chapters for p in pictures(chapter.blocks)}
    return figures | {name: writer.document(chapters, figure_file, title).encode()}


def _pdf(derivations: Sequence[Derivation], title: Phrase) -> bytes:
    if (program := shutil.which("pdflatex")) is None:
        raise SymeigError(_NO_PDFLATEX)
    command = [program, "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error"]
    source = r"\pdftrailerid{}\pdfinfoomitdate=1 \input{proofs.tex}"  # the same bytes at any time, in any folder
    with TemporaryDirectory() as folder:
        for name, content in _with_figures(derivations, "proofs.tex", title).items():
            Path(folder, name).write_bytes(content)
        for mode in (["-draftmode"], []):  # the first pass finds the numbers that the second prints
            try:
                run = subprocess.run(
                    [*command, *mode, source], cwd=folder, capture_output=True, timeout=_PDFLATEX_SECONDS
                )
            except subprocess.TimeoutExpired:
                raise SymeigError(f"pdflatex did not finish in {_PDFLATEX_SECONDS} seconds") from None
            if run.returncode:
                log = (run.stdout + run.stderr).decode(errors="replace").splitlines()
                cause = next((line[2:] for line in log if line.startswith("! ")), " ".join(log[-1:]))
                raise SymeigError(f"pdflatex failed: {cause} Render to .tex to see its input")
        return Path(folder, "proofs.pdf").read_bytes()


def _inputs(derivation: Derivation) -> set[str]:
    places = (getattr(entry, "place", derivation.place) for entry in (derivation, *derivation.entries))
    return {*derivation.sources, *(place.file for place in places)}


def _refuse_loss(path: Path, content: bytes, inputs: set[str], force: bool) -> None:
    """Raise unless nothing is lost when `content` takes the place of what is at `path`."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return
    if not stat.S_ISREG(mode):
        raise SymeigError(f"cannot write {path}: it is not a regular file")
    if any(os.path.exists(file) and path.samefile(file) for file in inputs):
        raise SymeigError(f"{path} is one of the inputs, and render never overwrites those. Name another output")
    if force:
        return
    if not (mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        cause = "is read-only"
    elif (old := path.read_bytes()) in (b"", content) or is_sealed(old):
        return
    else:
        cause = "was not written by symeig, or has been edited since"
    raise SymeigError(f"{path} {cause}. Name another output, or replace it with --force (in Python, force=True)")


def _put(contents: Mapping[Path, bytes]) -> None:
    """Each file appears whole or not at all, and none until all are written. Links and permissions stay."""
    with ExitStack() as cleanup:
        drafts = {}
        for path, content in contents.items():
            target = path.resolve()
            folder = cleanup.enter_context(TemporaryDirectory(dir=target.parent, prefix=".symeig-"))
            drafts[target] = draft = Path(folder, target.name)
            draft.write_bytes(sealed(content, path.suffix.lower()))
            if target.exists():
                shutil.copymode(target, draft)
        for target, draft in drafts.items():
            draft.replace(target)


def write_document(
    derivations: Sequence[Derivation], out: str | os.PathLike[str], force: bool, title: str | None
) -> None:
    path, heading = Path(out), prose(title or "")
    if (suffix := path.suffix.lower()) not in SUFFIXES:
        raise SymeigError(f"cannot tell the format of {path}: its name must end in {', '.join(SUFFIXES)}")
    if not derivations:
        raise SymeigError("there is no derivation to render")
    try:
        if suffix in (".pdf", ".html"):
            contents = {path: _pdf(derivations, heading) if suffix == ".pdf" else _html(derivations, heading)}
        else:
            contents = {
                path.with_name(name): data for name, data in _with_figures(derivations, path.name, heading).items()
            }
        inputs = {file for derivation in derivations for file in _inputs(derivation)}
        for target, content in contents.items():
            _refuse_loss(target, content, inputs, force)
        path.parent.mkdir(parents=True, exist_ok=True)
        _put(contents)
    except OSError as error:
        raise SymeigError(f"cannot write {path}: {error.strerror or error}") from error
