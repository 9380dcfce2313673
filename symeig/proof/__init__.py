"""From a claim to a verdict, and from verdicts to derivations."""
