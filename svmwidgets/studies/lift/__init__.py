"""How does a curved boundary become a flat one in a space of features?"""
