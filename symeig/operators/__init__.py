"""The operators beyond the ring, a folder to a family. Each file of a family fills the tables of one engine.

meaning   core: constructors, shapes, definitions and existence (trusted)
laws      kernel: normal forms, derivatives, laws and cited theorems (trusted)
numbers   numeric: values in floats and exactly
notation  notation: LaTeX and SymPy, in and out
search    search: what is known of atoms, tactics, and the lemmas that they use
working   worked proofs: the named laws, differentials and criteria
"""

import symeig.core  # noqa: F401  # loads the meanings, in their order
