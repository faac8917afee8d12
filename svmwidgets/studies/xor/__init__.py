"""How does the kernel (x·y + c)² solve XOR, with every number written out?"""
