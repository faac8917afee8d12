"""Is this function a kernel, and what goes wrong when it is not?"""
