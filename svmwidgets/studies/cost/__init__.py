"""How much work does the polynomial kernel save?"""
