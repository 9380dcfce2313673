"""Prove random claims, half true by construction and half one slip away, and check each verdict by evaluation.

    python -m scripts.random_claims --count 200000 --jobs 2

Each claim is made from the seed and its own number, so `--first N --count 1` repeats one.
"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click

from scripts.random_claims import judging, writing
from scripts.random_claims.judging import FAULTS


def summary(tally: Counter[str]) -> str:
    return "; ".join(f"{tally[outcome]} {outcome}" for outcome in [*sorted(tally.keys() - set(FAULTS)), *FAULTS])


@click.command(help=__doc__)
@click.option("--count", default=10_000, show_default=True)
@click.option("--first", default=0, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--jobs", default=1, show_default=True)
@click.option("--timeout", default=0.1, show_default=True, help="Seconds for one claim, after which it is open.")
@click.option("--as-text", is_flag=True, help="Print each claim as a string or a document, and check that.")
def main(count: int, first: int, seed: int, jobs: int, timeout: float, as_text: bool) -> None:
    trial = writing.trial if as_text else judging.trial
    numbers, start = range(first, first + count), time.monotonic()
    tally, families = Counter[str](), dict[str, Counter[str]]()
    with ProcessPoolExecutor(jobs) as pool:
        results = pool.map(partial(trial, seed, timeout=timeout), numbers, chunksize=100)
        for number, (family, outcome, words) in zip(numbers, results, strict=True):
            tally[outcome] += 1
            families.setdefault(family, Counter())[outcome] += 1
            if outcome in FAULTS:
                print(f"claim {number}, {outcome}: {words}", flush=True)
            if tally.total() % 1000 == 0:
                print(f"{tally.total()} after {time.monotonic() - start:.0f} s: {summary(tally)}", flush=True)
    for family, counted in sorted(families.items()):
        print(f"{family}: {summary(counted)}")
    print(f"{count} claims in {time.monotonic() - start:.0f} s: {summary(tally)}")
    sys.exit(any(tally[fault] for fault in FAULTS))


if __name__ == "__main__":
    main()
