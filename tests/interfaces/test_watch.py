"""`check --watch` on documents, and the progress bar."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from symeig.interfaces.cli import progress, reading

COMMAND = [sys.executable, "-m", "symeig", "check"]


def test_watch_follows_an_input_outside_the_folder_even_before_it_exists(tmp_path):
    for folder in (".git", "paper", "common"):
        (tmp_path / folder).mkdir()
    (tmp_path / "paper/main.tex").write_text("\\input{../common/part}\n")
    command, seen = [*COMMAND, tmp_path / "paper", "--watch", "--format", "json"], []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        try:
            for text in ("Hence $$1 + 1 = 3$$", "Hence $$1 + 1 = 2$$", ""):
                seen.append(json.loads(run.stdout.readline())["steps"][0]["status"])
                run.stderr.readline()
                (tmp_path / "draft").write_text(text)
                (tmp_path / "draft").replace(tmp_path / "common/part.tex")
        finally:
            run.send_signal(signal.SIGINT)

    assert seen == ["unread", "refuted", "proved"]


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="there are no pseudo-terminals")
def test_a_long_document_has_a_bar_on_a_terminal_alone(tmp_path, monkeypatch, capsys):
    (path := tmp_path / "notes.md").write_text("So $1 + 1 = 2$ and $2 + 2 = 4$.")
    monkeypatch.setattr(progress, "_PATIENCE", 0)
    assert len(reading.read(1, path).steps) == 2 and capsys.readouterr().err == ""

    screen, terminal = os.openpty()
    with open(terminal, "w") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stream)
        reading.read(1, path)
    shown = ""
    with open(screen, "rb", buffering=0) as stream, suppress(OSError):
        while chunk := stream.read(1000):
            shown += chunk.decode()
    assert "notes.md" in shown and "1/2" in shown and "2/2" in shown
