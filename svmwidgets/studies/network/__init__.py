"""How does a trained machine compute f(x), as a network with a unit for each support vector?"""
