"""Random terms: expectations, covariances, independence and conditional expectation."""
