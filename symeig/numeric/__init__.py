"""The second opinion: instances of hypotheses, spot-checks in floats, and exact counterexamples."""

from symeig.core.tables import load_families
from symeig.numeric.code import FunctionCheck, check_function, evaluate, to_function
from symeig.numeric.counterexample import Counterexample
from symeig.numeric.instances import Instances, SpotCheck

__all__ = ["Counterexample", "FunctionCheck", "Instances", "SpotCheck", "check_function", "evaluate", "to_function"]


load_families("numbers")
