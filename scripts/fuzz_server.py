"""Type random edits at the language server, with hovers and code actions between. It must answer each, with no fault.

    python -m scripts.fuzz_server --count 2000

Each run of edits starts from its own number, so `--first N --count 25` repeats a failure.
"""

import random
import signal
import sys
import tempfile
from pathlib import Path

import click

from benchmarks import inputs
from benchmarks.editor import Client
from scripts.fuzz_readers import mangled, relation

RUN = 25  # edits of one text
PATIENCE = 60  # seconds for one edit
TEXTS = inputs.document(10), inputs.lecture(10), inputs.prose(10)


class Watchful(Client):
    def receive(self):
        message = super().receive()
        if "error" in message or "Please report" in str(message) or "symeig failed" in str(message):
            raise RuntimeError(str(message)[:300])
        return message


def edited(rng: random.Random, text: str) -> str:
    at = rng.randrange(len(text) + 1)
    typed = rng.choice((f"\n$${relation(rng)}$$\n", f" ${relation(rng)}$ ", "𝐱", "\r\n", "$", "", ""))
    return mangled(rng, text[:at] + typed + text[at:], 0.5)


def try_run(client: Client, number: int) -> int:
    """How many slips were shown."""
    rng, shown = random.Random(number), 0
    text = rng.choice(TEXTS)
    for _ in range(RUN):
        signal.alarm(PATIENCE)
        found = client.type(text := edited(rng, text))[1]
        shown += len(found)
        anywhere = {"line": rng.randrange(text.count("\n") + 3), "character": rng.randrange(90)}
        for span in (*(slip["range"] for slip in found[:1]), {"start": anywhere, "end": anywhere}):
            client.ask("textDocument/hover", textDocument=client.name, position=span["start"])
            client.ask("textDocument/codeAction", textDocument=client.name, range=span, context={"diagnostics": []})
    signal.alarm(0)
    return shown


def hang(*_: object) -> None:
    raise RuntimeError(f"no answer in {PATIENCE} s")


@click.command(help=__doc__)
@click.option("--count", default=500, show_default=True)
@click.option("--first", default=0, show_default=True)
def main(count: int, first: int) -> None:
    signal.signal(signal.SIGALRM, hang)
    shown = failures = 0
    with tempfile.TemporaryDirectory() as folder:
        client = Watchful(path := Path(folder, "notes.md"))
        for number in range(first, first + count, RUN):
            try:
                shown += try_run(client, number)
            except RuntimeError as error:
                print(f"run {number}: {error}", flush=True)
                client.process.kill()
                client, failures = Watchful(path), failures + 1
        client.close()
    print(f"{count} edits: {shown} diagnostics, {failures} failures")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
