"""The language server. It answers from the last finished check, while one thread does the next."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from threading import Event
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path

from symeig.core.limits import Abandoned, abandoned_on, without_collecting
from symeig.interfaces.lsp import answers
from symeig.interfaces.lsp.pages import Page
from symeig.interfaces.lsp.workspace import Check, Workspace

Result = TypeVar("Result")

_POLL = 0.5  # seconds between looks at the files on disk, since not every editor reports on them
_GLANCE, _PATIENCE = 0.25, 3.0  # seconds that a hover and a code action wait for the check of the latest edit
_SUFFIXES = {"latex": ".tex", "tex": ".tex", "markdown": ".md", "myst": ".md", "quarto": ".qmd", "rmd": ".rmd"}


class _Server(LanguageServer):
    def __init__(self, timeout: float) -> None:
        super().__init__("symeig", version("symeig"), types.TextDocumentSyncKind.Full)
        self.documents = Workspace(timeout)
        self.uris: dict[str, str] = {}  # of the open files, by real path, the one last edited first
        self.texts: dict[str, str] = {}
        self.stop = Event()  # of the work on the texts as they are now
        self.is_edited, self.is_checked = asyncio.Event(), asyncio.Event()
        self._worker = ThreadPoolExecutor(1)
        self._published: dict[str, tuple[object, list[types.Diagnostic]]] = {}
        self._task: asyncio.Task[None] | None = None

    def file_of(self, uri: str) -> str:
        if uri.startswith("file:"):
            return os.path.realpath(to_fs_path(uri) or "")
        language = self.workspace.get_text_document(uri).language_id or ""  # a buffer that was never saved
        return os.path.realpath(f"untitled-{hash(uri):x}{_SUFFIXES.get(language, '')}")

    def uri_of(self, file: str) -> str:
        return self.uris.get(file := os.path.realpath(file)) or from_fs_path(file) or ""

    def page(self, text: str) -> Page:
        return Page(text, self.workspace.position_codec)

    def take(self, uri: str, *, is_open: bool = True) -> None:
        """Note a change, which outdates all work under way."""
        others = {file: own for file, own in self.uris.items() if own != uri}
        self.uris = ({self.file_of(uri): uri} if is_open else {}) | others
        self.texts = {
            file: self.workspace.get_text_document(own).source.replace("\r\n", "\n").replace("\r", "\n")
            for file, own in self.uris.items()
        }
        self.stop.set()
        self.stop = Event()
        self.is_checked.clear()
        self.is_edited.set()
        self._task = self._task or asyncio.create_task(self._keep_checking())

    async def work(self, job: Callable[..., Result], *arguments: Any) -> Result:
        """Raises `Abandoned` after an edit."""
        stop = self.stop

        def run() -> Result:
            with abandoned_on(stop):
                return job(*arguments)

        result = await asyncio.wrap_future(self._worker.submit(run))
        if stop.is_set():
            raise Abandoned
        return result

    async def _check(self) -> None:
        for main in await self.work(self.documents.mains, self.texts, self._folders()):
            with without_collecting():  # until the author has the answer
                if await self.work(self.documents.refresh, main, self.texts):
                    self._publish()
        self._publish()
        self.is_checked.set()
        for check in list(self.documents.checks.values()):
            await self.work(check.reader.sweep)
        for step in self.documents.unhinted():
            await self.work(getattr, step.verdict, "hint")

    async def _keep_checking(self) -> None:
        while True:
            self.is_edited.clear()
            try:
                await self._check()
            except Abandoned:
                pass
            except Exception as error:  # the next edit gets its check all the same
                message = f"symeig failed with {error!r}. Please report it"
                self.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))
                await self.is_edited.wait()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.is_edited.wait(), _POLL)

    def _folders(self) -> list[Path]:
        uris = [*self.workspace.folders, *filter(None, [self.workspace.root_uri])]
        return [Path(path) for uri in uris if (path := to_fs_path(uri))]

    def _publish(self) -> None:
        """An open file hears of each of its checks, and any other only when it has something new."""
        by_file: dict[str, list[Check]] = {file: [] for file in self._published}
        for check in list(self.documents.checks.values()):
            for file in check.texts:
                by_file.setdefault(file, []).append(check)
        for file, checks in by_file.items():
            state, before = self._published.pop(file, ((), []))
            uri, now = self.uri_of(file), [check.serial for check in checks]
            number = self.workspace.get_text_document(uri).version if file in self.uris else None
            is_current = all(check.texts[file] == self.texts.get(file, check.texts[file]) for check in checks)
            if is_current and (now, number) != state:
                found = answers.diagnostics(checks, file, self.page, self.uri_of)
                if found != before or file in self.uris:
                    self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, number))
                state, before = (now, number), found
            if checks:
                self._published[file] = state, before

    async def caught_up(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.is_checked.wait(), seconds)
        return self.is_checked.is_set()

    def shutdown(self) -> None:
        self.stop.set()
        super().shutdown()  # type: ignore[no-untyped-call]


def _opened(server: _Server, params: types.DidOpenTextDocumentParams) -> None:
    server.documents.forget_mains()
    server.take(params.text_document.uri)


def _changed(server: _Server, params: types.DidChangeTextDocumentParams) -> None:
    server.take(params.text_document.uri)


def _saved(server: _Server, params: types.DidSaveTextDocumentParams) -> None:
    server.documents.forget_mains()
    server.is_edited.set()


def _closed(server: _Server, params: types.DidCloseTextDocumentParams) -> None:
    server.take(params.text_document.uri, is_open=False)


async def _hover(server: _Server, params: types.HoverParams) -> types.Hover | None:
    file = server.file_of(params.text_document.uri)
    await server.caught_up(_GLANCE)
    if file not in server.texts or not (check := server.documents.check_of(file)):
        return None
    return answers.hover(check, file, server.page(server.texts[file]), params.position)


async def _actions(server: _Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    file, only = server.file_of(params.text_document.uri), params.context.only
    if (only and types.CodeActionKind.QuickFix not in only) or not await server.caught_up(_PATIENCE):
        return []
    if file not in server.texts or not (check := server.documents.check_of(file)):
        return []
    page, found = server.page(check.texts[file]), list[types.CodeAction]()
    line_end = "\r\n" if "\r\n" in server.workspace.get_text_document(params.text_document.uri).source else "\n"
    with suppress(Abandoned):
        for step in answers.fixable(check, file, params.range):
            fixes = await server.work(check.fixes, step)
            found += (answers.action(fix, step, page, params, line_end) for fix in fixes)
        return found
    return []


def serve(timeout: float) -> None:
    server = _Server(timeout)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_opened)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_saved)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))(_actions)
    server.start_io()
