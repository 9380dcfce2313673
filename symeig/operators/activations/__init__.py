"""The functions of machine learning that are made of exponentials: logistic, tanh, softmax and log-sum-exp."""
