"""Computing results. What is proposed here is trusted with nothing: each result is then proved like any claim."""
