"""What does a kernel call similar, and what does its Gram matrix look like?"""
