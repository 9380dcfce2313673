from .claim import read_claim as read_claim
from .draft import draft_context as draft_context
from .reader import read_document as read_document
from .text.source import SUFFIXES as SUFFIXES
