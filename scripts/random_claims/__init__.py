"""Random terms and claims, and an evaluator to judge them that shares no code with the kernel or `numeric`."""
