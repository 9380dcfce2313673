"""What came of loading one file."""

from dataclasses import dataclass, field

from symeig.proof.derivation import Derivation
from symeig.proof.entries import Place, Step


@dataclass(frozen=True)
class Failure:
    """Why a file could not be checked to its end."""

    message: str
    place: Place | None = None


@dataclass
class Outcome:
    file: str
    is_document: bool = False
    derivations: list[Derivation] = field(default_factory=list)
    failure: Failure | None = None
    not_run: set[int] = field(default_factory=set)  # lines that needed a term which could not be built

    @property
    def steps(self) -> list[Step]:
        return [step for derivation in self.derivations for step in derivation.steps]
