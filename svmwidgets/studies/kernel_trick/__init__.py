"""Is a kernel's closed form really the dot product of its features?"""
