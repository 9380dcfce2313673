"""The language server and `--watch`, from an edit to its diagnostics, and the report on a document."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import inputs
from benchmarks.processes import SYMEIG, measured, written
from symeig.read.editing.rereading import Rereader

EDITS = 7
DOCUMENTS = {
    "30 steps with directives": (inputs.document(30), "+ 2 x^T"),
    "300 steps with directives": (inputs.document(300), "+ 2 x^T"),
    "300 steps in prose": (inputs.lecture(300), "- 2 y^T"),
}


class Client:
    """As little of the protocol as it takes to time it."""

    def __init__(self, path: Path) -> None:
        self.process = subprocess.Popen([*SYMEIG, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.name, self.version = {"uri": path.as_uri()}, 0
        self.ask("initialize", capabilities={})

    def send(self, method: str, params: dict[str, Any], **more: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> dict[str, Any]:
        headers = dict(line.split(b":", 1) for line in iter(self.process.stdout.readline, b"\r\n"))
        return json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))

    def ask(self, method: str, **params: Any) -> tuple[float, Any]:
        start = time.perf_counter()
        self.send(method, params, id=1)
        answer = next(message for message in iter(self.receive, None) if "id" in message)
        return time.perf_counter() - start, answer["result"]

    def type(self, text: str) -> tuple[float, list[Any]]:
        """The seconds until the diagnostics of a text arrive, and those."""
        self.version += 1
        name, start = self.name | {"version": self.version}, time.perf_counter()
        if self.version == 1:
            self.send("textDocument/didOpen", {"textDocument": name | {"languageId": "markdown", "text": text}})
        else:
            self.send("textDocument/didChange", {"textDocument": name, "contentChanges": [{"text": text}]})
        found = next(m["params"] for m in iter(self.receive, None) if m["params"].get("version") == self.version)
        return time.perf_counter() - start, found["diagnostics"]

    @property
    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) / 1024

    def close(self) -> None:
        self.process.stdin.close()
        self.process.wait()


def slips(text: str, right: str, count: int) -> Iterator[str]:
    """The text with a new wrong factor, at places all through it."""
    parts = text.split(right)
    for number in range(count):
        cut = 1 + number * 7 % (len(parts) - 1)
        yield f"{right.join(parts[:cut])}{right.replace('2', str(number + 3), 1)}{right.join(parts[cut:])}"


def _served(path: Path, text: str, right: str) -> list[str]:
    client, edits, hovers, fixes = Client(path), [], [], []
    first = client.type(text)[0]
    for edited in slips(text, right, EDITS):
        time.sleep(0.7)  # an author's pause, in which the server looks for hints
        seconds, (slip, *_) = client.type(edited)
        edits.append(seconds)
        hovers.append(client.ask("textDocument/hover", textDocument=client.name, position=slip["range"]["start"])[0])
        asked = {"textDocument": client.name, "range": slip["range"], "context": {"diagnostics": []}}
        fixes.append(client.ask("textDocument/codeAction", **asked)[0])
    client.close()
    times = first, median(edits), max(edits), median(hovers), median(fixes)
    return [f"{seconds:.3f} s" for seconds in times]


def _watched(path: Path, text: str, right: str) -> str:
    path.write_text(text, encoding="utf-8")
    command, times = [*SYMEIG, "check", "--watch", str(path)], []
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        process.stderr.readline()
        for edited in slips(text, right, EDITS):
            start = time.perf_counter()
            path.write_text(edited, encoding="utf-8")
            process.stderr.readline()
            times.append(time.perf_counter() - start)
        process.terminate()
    return f"{median(times):.3f} s"


def editing() -> Iterator[list[str]]:
    yield ["Document", "Opening", "An edit", "The slowest edit", "A hover", "A quick fix", "A save under `--watch`"]
    yield ["---"] * 7
    with tempfile.TemporaryDirectory() as folder:
        for name, document in DOCUMENTS.items():
            yield [name, *_served(path := Path(folder, "notes.md"), *document), _watched(path, *document)]


def rereading() -> Iterator[list[str]]:
    """Processor time within one process, which other work on the machine disturbs less."""
    yield from (["Document", "The first reading", "After new words", "After a new slip"], ["---"] * 4)
    with tempfile.TemporaryDirectory() as folder:
        for name, (text, right) in DOCUMENTS.items():
            reader, times = Rereader(path := Path(folder, "notes.md")), []
            for edited in (
                text,
                *("Words. " * (k + 1) + "\n\n" + text for k in range(EDITS)),
                *slips(text, right, EDITS),
            ):
                path.write_text(edited, encoding="utf-8")
                start = time.process_time()
                reader.read()
                times.append(time.process_time() - start)
            yield [name, *(f"{median(each):.2f} s" for each in (times[:1], times[1:-EDITS], times[-EDITS:]))]


def memory() -> Iterator[list[str]]:
    yield from (["Edits of 10 steps, each a new slip", "The server's memory"], ["---"] * 2)
    with tempfile.TemporaryDirectory() as folder:
        client = Client(Path(folder, "notes.md"))
        for number, edited in enumerate(slips(inputs.document(10), "+ 2 x^T", 1000), 1):
            client.type(edited)
            yield from [[f"{number:,}", f"{client.megabytes:.0f} MB"]] if number in (10, 100, 400, 1000) else ()
        client.close()


def report() -> Iterator[list[str]]:
    yield from (["Document", "`symeig check`", "`symeig render` to HTML", "The report"], ["---"] * 4)
    with tempfile.TemporaryDirectory() as folder:
        for steps in (30, 1000):
            file, out = written(folder, steps, ".md"), Path(folder, "report.html")
            times = (measured([*SYMEIG, *command, file])[0] for command in (["check"], ["render", "-o", str(out)]))
            yield [f"{steps:,} steps", *(f"{each:.2f} s" for each in times), f"{out.stat().st_size / 1000:,.0f} kB"]
