"""The language server, through a client on its standard input and output."""

import asyncio
import sys

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig

pytestmark = pytest.mark.asyncio(loop_scope="module")

DECLARED = "Let $A$ and $B$ be $n \\times n$ matrices.\n\nHence\n"
WRONG, RIGHT = "$$ (AB)^T = A^T B^T $$\n", "$$ (AB)^T = B^T A^T $$\n"


@pytest_lsp.fixture(
    scope="module",
    config=ClientServerConfig(server_command=[sys.executable, "-m", "symeig", "lsp", "--timeout", "600"]),
)
async def client(lsp_client: pytest_lsp.LanguageClient):
    await lsp_client.initialize_session(types.InitializeParams(capabilities=types.ClientCapabilities()))
    yield
    await lsp_client.shutdown_session()


class Buffer:
    def __init__(self, client, path, text):
        self.client, self.uri, self.text, self.version = (
            client,
            path if isinstance(path, str) else path.as_uri(),
            text,
            1,
        )
        self.name = types.TextDocumentIdentifier(self.uri)
        item = types.TextDocumentItem(self.uri, "markdown", 1, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, text):
        self.text, self.version = text, self.version + 1
        self.client.diagnostics.pop(self.uri, None)
        name = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(name, [change]))

    def position(self, words):
        before = self.text[: self.text.index(words)]
        return types.Position(before.count("\n"), len(before.rpartition("\n")[2].encode("utf-16-le")) // 2)

    async def hover(self, words):
        found = await self.client.text_document_hover_async(types.HoverParams(self.name, self.position(words)))
        return found and found.contents.value

    async def actions(self, words):
        at = types.Range(self.position(words), self.position(words))
        params = types.CodeActionParams(self.name, at, types.CodeActionContext([]))
        return await self.client.text_document_code_action_async(params)

    def after(self, action):
        ((edit,),) = action.edit.changes.values()
        lines = [line.encode("utf-16-le") for line in self.text.splitlines(keepends=True)]
        start, end = (sum(map(len, lines[: p.line])) + 2 * p.character for p in (edit.range.start, edit.range.end))
        whole = b"".join(lines)
        return whole[:start].decode("utf-16-le") + edit.new_text + whole[end:].decode("utf-16-le")

    def close(self):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.name))


@pytest.fixture
def opened(client):
    buffers = []
    yield lambda path, text: buffers.append(Buffer(client, path, text)) or buffers[-1]
    for buffer in buffers:
        buffer.close()


async def diagnostics(client, uri, count=None):
    """The next that are published for a file, or the first that number `count`."""
    async with asyncio.timeout(120):
        while uri not in client.diagnostics or count not in (None, len(client.diagnostics[uri])):
            await asyncio.sleep(0.01)
    return list(client.diagnostics[uri])


@pytest.mark.parametrize("name", ["notes.md", "notes.tex", "notes.qmd", "notes.Rmd"])
async def test_a_slip_in_unsaved_text_is_an_error_at_its_relation_until_it_is_mended(client, opened, tmp_path, name):
    buffer = opened(tmp_path / name, DECLARED + WRONG + "Also $\\int f = q$.\n")

    (found,) = await diagnostics(client, buffer.uri)
    assert found.severity == types.DiagnosticSeverity.Error and "counterexample: A = " in found.message
    assert found.range == types.Range(types.Position(3, 10), types.Position(3, 11))
    (action,) = await buffer.actions("= A^T")
    assert buffer.after(action) == buffer.text.replace(WRONG, RIGHT)
    buffer.type(buffer.after(action))
    assert await diagnostics(client, buffer.uri) == []
    assert not list(tmp_path.iterdir())


async def test_a_buffer_with_no_file_is_checked(client, opened):
    assert len(await diagnostics(client, opened("untitled:Untitled-1", DECLARED + WRONG).uri)) == 1


async def test_positions_hold_after_wide_characters_and_odd_line_ends(client, opened, tmp_path):
    text = (DECLARED + "😀 𝐴 " + WRONG).replace("\n", "\r\n")
    buffer = opened(tmp_path / "notes.md", text)

    (found,) = await diagnostics(client, buffer.uri)
    assert found.range.start == buffer.position("= A^T") == types.Position(3, 16)
    assert "**refuted**" in await buffer.hover("= A^T")
    assert buffer.after((await buffer.actions("= A^T"))[0]) == text.replace("A^T B^T", "B^T A^T")


async def test_hovering_shows_the_reading_and_where_the_text_gives_it(client, opened, tmp_path):
    text = "Let $x \\in \\mathbb{R}^n$.\n\nLet $S$ be a symmetric $n \\times n$ matrix.\n\nThen\n$$ (Sx)^T = x^T S $$\n"
    buffer = opened(tmp_path / "notes.md", text + "Look at $x_i$.\n")
    await diagnostics(client, buffer.uri)

    assert await buffer.hover("x^T") == await buffer.hover("x_i") == "- `x` is a vector of length n (line 1)"
    assert "`S` is a matrix of size n × n (line 3)" in await buffer.hover("Sx")
    assert "symmetric` (line 3)" in await buffer.hover("Sx")
    verdict = await buffer.hover("= x^T")
    assert verdict.startswith("**proved**") and "symmetric` (line 3)" in verdict
    assert await buffer.hover("Then") is None


async def test_an_open_step_is_not_marked_but_has_a_directive(client, opened, tmp_path):
    buffer = opened(tmp_path / "notes.md", "Hence\r\n\r\n$$ \\nabla_x (x^T A x) = 2 A x $$\r\n")

    assert await diagnostics(client, buffer.uri) == []
    (action,) = await buffer.actions("= 2")
    assert buffer.after(action) == buffer.text.replace("$$ \\", "<!-- symeig: assume A: symmetric -->\r\n$$ \\")


async def test_it_follows_inputs_and_context_files_on_disk_and_in_the_editor(client, opened, tmp_path):
    macros, part = tmp_path / "macros.tex", tmp_path / "part.tex"
    main = "\\documentclass{article}\\input{macros}\n\\begin{document}\n" + DECLARED + "\\input{part}\\end{document}\n"
    (tmp_path / "main.tex").write_text(main)
    macros.write_text("\\def\\both{B^T A^T}")
    part.write_text("$$ (AB)^T = \\both $$")
    buffer = opened(part, part.read_text())
    assert await diagnostics(client, buffer.uri) == []

    macros.write_text("\\def\\both{A^T B^T}")
    await diagnostics(client, buffer.uri, 1)
    (context := tmp_path / "main.symeig").write_text("let A, B \\in \\mathbb{R}^{n \\times n}: diagonal\n")
    await diagnostics(client, buffer.uri, 0)
    directives = opened(context, "let A, B \\in \\mathbb{R}^{n \\times n}\n")
    await diagnostics(client, buffer.uri, 1)
    directives.type('@"no such text" given\n')
    assert "matches nothing" in (await diagnostics(client, directives.uri, 1))[0].message


async def test_closing_a_document_clears_its_errors(client, tmp_path):
    buffer = Buffer(client, tmp_path / "notes.md", DECLARED + WRONG)
    await diagnostics(client, buffer.uri, 1)
    buffer.close()

    assert await diagnostics(client, buffer.uri, 0) == []


async def test_it_answers_during_a_slow_step_and_drops_it_after_an_edit(client, opened, tmp_path):
    buffer = opened(tmp_path / "notes.md", DECLARED + WRONG)
    await diagnostics(client, buffer.uri)
    buffer.type("A new line.\n\n" + DECLARED + WRONG + "".join(SLOW.replace("#", str(k)) for k in range(200)))
    buffer.type(buffer.text.removeprefix("A new line.\n\n"))

    assert "**refuted**" in await buffer.hover("= A^T")
    assert buffer.uri not in client.diagnostics
    buffer.type(DECLARED + RIGHT)
    assert await diagnostics(client, buffer.uri) == []


SLOW = "\nHence\n$$ \\det((A + B + A^T + # I)^6) = \\det((A + B^T + A^T + # I)^6) $$\n"


async def test_half_typed_mathematics_does_no_harm(client, opened, tmp_path):
    formula = r"\begin{align} \left(\frac{A^{T}}{2} + B_{1}\right)^\top &= \mathbf{A} \\ &= B \end{align} $x^"
    buffer = opened(tmp_path / "notes.tex", DECLARED)
    for length in range(1, len(formula), 3):
        buffer.type(DECLARED + formula[:length])
        assert all("Please report" not in each.message for each in await diagnostics(client, buffer.uri))
        await buffer.hover(formula[:length][-4:])
    buffer.type(DECLARED + WRONG)

    assert len(await diagnostics(client, buffer.uri)) == 1


async def test_nothing_is_run(client, opened, tmp_path):
    code = f"from symeig import Derivation\nopen({str(tmp_path / 'ran')!r}, 'w')\n"
    (tmp_path / "proof.py").write_text(code)
    script = opened(tmp_path / "proof.py", code)
    buffer = opened(tmp_path / "notes.qmd", f"```{{python}}\n{code}```\n\n{DECLARED}{WRONG}")

    assert len(await diagnostics(client, buffer.uri)) == 1
    assert await script.hover("open") is None and not (tmp_path / "ran").exists()
