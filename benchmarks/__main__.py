"""Run with `python -m benchmarks [SECTION...]`. Every ratio is measured side by side in this one run."""

import os
import platform
import sys

from benchmarks import claims, editor, features, large, processes

SECTIONS = {
    "claims": claims.report,
    "large": large.report,
    "features": features.report,
    "start": processes.start_up,
    "scaling": processes.scaling,
    "interfaces": processes.interfaces,
    "rereading": editor.rereading,
    "editing": editor.editing,
    "editing-memory": editor.memory,
    "report": editor.report,
}

if not SECTIONS.keys() >= set(sys.argv[1:]):
    sys.exit(f"{__doc__}\nThe sections are {', '.join(SECTIONS)}.")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or SECTIONS:
    print(f"\n## {name}\n")
    for cells in SECTIONS[name]():
        print(f"| {' | '.join(cells)} |", flush=True)
