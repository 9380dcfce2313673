"""What is in force: the directives, hypotheses and definitions that came before."""
