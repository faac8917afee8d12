"""The support vector classifier, with its Gram matrix and its spectrum."""
