"""The entrywise product. Normal forms are written back with it, so its constructor is in the core."""

from symeig.core.building import hadamard
from symeig.core.definitions import PARTS, product_parts
from symeig.core.shapes import common_shape
from symeig.core.signatures import declare

declare("hadamard", lambda a, b: common_shape(a, b, action="combine entry by entry"), is_product=True, complex="keeps")
PARTS.add(hadamard=lambda a, b: product_parts(a, b, hadamard))
