"""`pytest --symeig`. pytest loads this on every run, so the rest of symeig is imported only under the flag."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("symeig").addoption(
        "--symeig", action="store_true", help="Collect one test for each step of each derivation and document."
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("symeig"):
        from symeig.interfaces.pytest_items import StepCollection

        config.pluginmanager.register(StepCollection(config))
