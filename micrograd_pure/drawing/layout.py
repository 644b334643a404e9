"""A layered layout, after Sugiyama: assign layers, order each one, then space it out.

*Along* is the direction in which data flows, and *across* is the other.
"""

from .._portable.hints import Sequence

MAX_BENDS = 100_000
_GAP_ALONG, _GAP_ACROSS, _SWEEPS = 16.0, 7.0, 4


class Layout:
    """Centres for nodes of given `(along, across)` sizes, and a route for each edge.

    Edges lead from lower to higher numbers, and every node leads to the last. An edge that skips
    layers passes through *bends*: extra nodes of no size that keep its way clear.
    """

    def __init__(
        self, sizes: "Sequence[tuple[float, float]]", edges: "Sequence[tuple[int, int]]"
    ) -> None:
        self.sizes = list(sizes)
        self.depths = [0] * len(sizes)  # layers back from the last node
        for source, target in sorted(edges, reverse=True):
            self.depths[source] = max(self.depths[source], self.depths[target] + 1)
        self._sources: "list[list[int]]" = [[] for _ in sizes]
        self._targets: "list[list[int]]" = [[] for _ in sizes]
        self._trunks = [[node] for node in range(len(sizes))]
        for source, target in edges:
            self._link(self._bend_before(source, target), target)
        self.links = [(a, b) for a, targets in enumerate(self._targets) for b in targets]
        self.across = [0.0] * len(self.sizes)
        layers = self._layers(len(sizes) - 1)
        for sweep in range(2 * _SWEEPS):  # the first sweeps settle the order, the rest the spacing
            for layer in layers:
                self._place(layer, self._targets, reorder=sweep <= _SWEEPS)
            for layer in reversed(layers):
                self._place(layer, self._sources, reorder=sweep < _SWEEPS)
        self._measure(layers)

    def _link(self, source: int, target: int) -> None:
        self._sources[target].append(source)
        self._targets[source].append(target)

    def _bend_before(self, source: int, target: int) -> int:
        """All edges out of one node share one trunk of bends, and branch off as they arrive."""
        trunk, length = self._trunks[source], self.depths[source] - self.depths[target]
        while len(trunk) < length:
            if len(self.sizes) > len(self._trunks) + MAX_BENDS:
                raise ValueError("the graph has too many long edges for svg(): draw a part of it")
            self.sizes.append((0.0, 0.0))
            self.depths.append(self.depths[trunk[-1]] - 1)
            self._sources.append([])
            self._targets.append([])
            self._link(trunk[-1], len(self.sizes) - 1)
            trunk.append(len(self.sizes) - 1)
        return trunk[length - 1]

    def _layers(self, last: int) -> "list[list[int]]":
        """Each layer in the order of the one that it feeds, which gives a tree no crossings."""
        layers, seen = [[last]], {last}
        while True:
            layer = []
            for node in layers[-1]:
                for source in self._sources[node]:
                    if source not in seen:
                        seen.add(source)
                        layer.append(source)
            if not layer:
                return layers
            layers.append(layer)

    def _place(self, layer: "list[int]", neighbours: "list[list[int]]", reorder: bool) -> None:
        """Put each node as near to its neighbours' mean as it can be without an overlap."""
        wishes = []
        for rank, node in enumerate(layer):
            spots = [self.across[other] for other in neighbours[node] or [node]]
            wishes.append((sum(spots) / len(spots), rank, node))
        if reorder:
            wishes.sort()
            layer[:] = [node for _, _, node in wishes]
        # Pack the nodes tight, then shift runs of them. Runs that would collide move as one.
        packed, end = [], 0.0
        runs: "list[tuple[float, int]]" = []  # the sum of the wished shifts, and their number
        for wish, _, node in wishes:
            packed.append(end + self.sizes[node][1] / 2)
            end += self.sizes[node][1] + _GAP_ACROSS
            total, count = wish - packed[-1], 1
            while runs and runs[-1][0] / runs[-1][1] > total / count:
                before = runs.pop()
                total, count = total + before[0], count + before[1]
            runs.append((total, count))
        shifts = [total / count for total, count in runs for _ in range(count)]
        for node, spot, shift in zip(layer, packed, shifts):
            self.across[node] = spot + shift

    def _measure(self, layers: "list[list[int]]") -> None:
        """Set `spans`, the stretch along that each layer takes, and `extent`, the whole size."""
        top = min([spot - size[1] / 2 for spot, size in zip(self.across, self.sizes)])
        self.across = [spot - top for spot in self.across]
        self.spans: "list[tuple[float, float]]" = []
        start = 0.0
        for layer in reversed(layers):
            end = start + max([self.sizes[node][0] for node in layer])
            self.spans.append((start, end))
            links = [(a, b) for a in layer for b in self._targets[a]]
            climb = max([abs(self.across[a] - self.across[b]) for a, b in links] + [0.0])
            start = end + _GAP_ALONG + min(climb / 8, 150.0)  # steep edges need more room
        self.spans.reverse()
        self.along = [sum(self.spans[depth]) / 2 for depth in self.depths]
        self.extent = (
            end,
            max([spot + size[1] / 2 for spot, size in zip(self.across, self.sizes)]),
        )
