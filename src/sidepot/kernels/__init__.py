"""Tools for the Numba kernels of every layer: compiling, caching, vector instructions and threads."""
