"""The series that have names."""

from symeig.working.ring import recognising_law

recognising_law("series", "exp", "the exponential series")
recognising_law("series", "sin cos sinh cosh", "the power series")
recognising_law("series", "inverse", "the geometric series")
