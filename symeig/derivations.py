"""In a checkout, the way to the `derivations` folder beside the package. Installed, that folder is found first."""

from pathlib import Path

__path__ = [str(Path(__file__).parents[1] / "derivations")]
