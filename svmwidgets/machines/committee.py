"""Many machines' functions on the same points, with each kernel value computed once."""

import itertools
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ..arrays import Floats, Indices, Mask
from ..kernels import Kernel
from .expansion import Expansion, grid_points, separated

_BLOCK_ENTRIES = 2**19

# A kernel's values between some training rows and a slice of the points, if they are at hand.
Known = Callable[[Kernel, Indices, slice], Floats | None]


class Committee:
    """`rows[m]` are the rows of X on which function m was fitted, and `codes` each row's class.

    A value near its noise floor is left to its own function, so both give 0 in the same places.
    """

    def __init__(
        self, functions: Sequence[Expansion], rows: Sequence[Indices], X: Floats, codes: Indices
    ) -> None:
        self.functions = functions
        # A user's kernel need not be hashable.
        kernels, by_kernel = list[Kernel](), list[dict[int, Indices]]()
        self._alone = []
        for place, (function, own) in enumerate(zip(functions, rows, strict=True)):
            if function.digits or function.rows is None or not len(function.rows):
                self._alone.append(place)
                continue
            if function.kernel not in kernels:
                kernels.append(function.kernel)
                by_kernel.append({})
            by_kernel[kernels.index(function.kernel)][place] = own[function.rows]
        self._groups = [_Group(functions, members, X, codes) for members in by_kernel]

    def blocks(self, points: Floats, known: Known | None = None) -> Iterator[Floats]:
        """A line of f for each function, on one stretch of the points after another."""
        widest = max([len(self.functions), *(len(group.rows) for group in self._groups)])
        height = max(128, _BLOCK_ENTRIES // widest)
        matrices = [group.kernel.against(group.centres) for group in self._groups]
        for first in range(0, max(len(points), 1), height):
            part = slice(first, first + height)
            values = np.empty((len(self.functions), len(block := points[part])))
            for place in self._alone:
                values[place] = self.functions[place](block)
            for group, against in zip(self._groups, matrices, strict=True):
                matrix = known(group.kernel, group.rows, part) if known else None
                if matrix is None:
                    matrix = against(block).T
                values[group.places] = sums = group.sums(matrix)
                doubtful = group.doubtful(sums, _height(matrix))
                for line in np.flatnonzero(doubtful.any(axis=1)):
                    place, near = group.places[line], doubtful[line]
                    values[place, near] = self.functions[place](block[near])
            yield values

    def __call__(self, points: Floats) -> Floats:
        return np.hstack([*self.blocks(points)])

    @property
    def grid_cost(self) -> float:
        """The work for each point of a grid, in Gaussian evaluations."""
        shared = (len(g.rows) * g.kernel.cost for g in self._groups if g.first.grid_cost)
        return sum(shared) + sum(self.functions[place].grid_cost for place in self._alone)

    def on_grid(self, xs: Floats, ys: Floats, through: Floats, axes: tuple[int, int]) -> Floats:
        """Each function's `Expansion.on_grid`, along a new first axis."""
        if self._groups and all(group.first.grid_cost for group in self._groups):
            return self(grid_points(xs, ys, through, axes)).reshape(-1, len(ys), len(xs))
        values = np.empty((len(self.functions), len(ys), len(xs)))
        left = set(range(len(values)))
        for group in self._groups:
            if not group.kernel.is_separable:
                continue
            off_plane, across, up, _ = separated(group.kernel, group.centres, xs, ys, through, axes)
            across, up = across.T.copy(), up.T * off_plane[:, None]
            floors = group.floors(_height(across) * _height(up))
            for place, own, floor in zip(group.places, group.columns, floors, strict=True):
                function, sheet = self.functions[place], values[place]
                np.matmul(up[own].T * function.weights, across[own], out=sheet)
                sheet += function.offset
                if np.abs(sheet).min() > floor:
                    left.remove(place)
        for place in left:
            values[place] = self.functions[place].on_grid(xs, ys, through, axes)
        return values


class _Group:
    """The functions of one kernel. Its centres are sorted by class, and few use each class."""

    def __init__(
        self, functions: Sequence[Expansion], members: dict[int, Indices], X: Floats, codes: Indices
    ) -> None:
        self.places = np.array(list(members))
        own = [functions[place] for place in members]
        self.first, self.kernel = own[0], own[0].kernel
        used, counts = np.concatenate([*members.values()]), [*map(len, members.values())]
        rows = np.bincount(used).nonzero()[0]
        self.rows = rows[np.argsort(codes[rows], kind="stable")]
        self.centres = np.asfortranarray(X[self.rows])
        position = np.empty(len(X), dtype=np.intp)
        position[self.rows] = np.arange(len(rows))
        columns, lines = position[used], np.repeat(np.arange(len(own)), counts)
        weights = np.concatenate([function.weights for function in own])
        self.columns = np.split(columns, np.cumsum(counts[:-1]))
        self._offsets = np.array([function.offset for function in own])
        self._floors = np.array([function.noise.floor for function in own])
        self._sizes = np.bincount(lines, np.abs(weights))
        self._by_class = []
        edges = np.flatnonzero(np.diff(codes[self.rows], prepend=-1, append=-1)).tolist()
        for first, end in itertools.pairwise(edges):
            entries = np.flatnonzero((columns >= first) & (columns < end))
            users, line = np.unique(lines[entries], return_inverse=True)
            table = np.zeros((len(users), end - first))
            table[line, columns[entries] - first] = weights[entries]
            self._by_class.append((users, table, slice(first, end)))

    def sums(self, matrix: Floats) -> Floats:
        """`matrix` has a line for each centre."""
        sums = np.repeat(self._offsets[:, None], matrix.shape[1], axis=1)
        for users, table, centres in self._by_class:
            sums[users] += table @ matrix[centres]
        return sums

    def floors(self, height: float) -> Floats:
        """Safely above each function's floor, where no kernel value passes `height` in size."""
        rounding = 2 * self.kernel.resolution * height * self._sizes
        return np.asarray(2 * np.maximum(self._floors, rounding))

    def doubtful(self, sums: Floats, height: float) -> Mask:
        return np.abs(sums) <= self.floors(height)[:, None]


def _height(values: Floats) -> float:
    return float(max(values.max(initial=0), -values.min(initial=0)))
