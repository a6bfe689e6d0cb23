"""A matrix times a column of vectors. NumPy's own product would take other cores, and can't be called in a kernel."""

from sidepot.kernels.floats import filled, store
from sidepot.kernels.jit import kernel
from sidepot.solver.core.leaves import Floats, lanes_at
from sidepot.solver.core.tree import LANES


@kernel
def multiply(matrix: Floats, source: Floats, first: int, target: Floats, start: int) -> None:
    """`first` and `start` count vectors. The matrix has a multiple of eight rows, which keep the processor busy."""
    for row in range(0, len(matrix), 8):
        a = b = c = d = e = f = g = h = filled(0, LANES)
        for column in range(matrix.shape[1]):
            vector = lanes_at(source, first + column)
            a += vector * matrix[row, column]
            b += vector * matrix[row + 1, column]
            c += vector * matrix[row + 2, column]
            d += vector * matrix[row + 3, column]
            e += vector * matrix[row + 4, column]
            f += vector * matrix[row + 5, column]
            g += vector * matrix[row + 6, column]
            h += vector * matrix[row + 7, column]
        for nth, product in enumerate((a, b, c, d, e, f, g, h)):
            store(target, (start + row + nth) * LANES, product)
