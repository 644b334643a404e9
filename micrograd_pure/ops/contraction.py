"""`einsum`, composed from diagonals, sums and one batched matrix product for each pair."""

from .._portable.hints import Iterable, Shape, Tensor, TensorLike
from ..kernels.shapes import ShapeError, size_of
from .indexing import diagonal
from .linalg import matmul_t
from .operands import as_operand, shape_of
from .shaping import permute_op, shaped, stretched, sum_op

Label = object  # a letter; or a negative int, for a dimension under "..."


def einsum(equation: str, *operands: TensorLike) -> Tensor:
    """Sum products over named dimensions, in NumPy's form of Einstein's notation.

    The equation `"ij,jk->ik"` says that `out[i][k]` is the sum of `a[i][j] * b[j][k]` over `j`. Of
    more than two operands, the cheapest pair joins first.

    Args:
        equation: A letter for each dimension of each operand, with commas between operands; then
            `->` and the letters of the result. All other letters are summed over. Without `->`, the
            result has the letters that occur once, in alphabetical order. A letter twice in one
            operand takes a diagonal, and `...` stands for any further dimensions.
        *operands: The tensors. Sizes that share a letter must be equal, or 1.

    Returns:
        A tensor with a dimension for each letter of the result.

    >>> import micrograd_pure as mp
    >>> mp.einsum("ij,j->i", [[1, 2], [3, 4]], [5, 6])
    Array([17.0, 39.0])
    >>> mp.einsum("ii", [[1, 2], [3, 4]])
    5.0
    """
    if len(operands) == 1 and isinstance(operands[0], (list, tuple)):
        items = operands[0]
        if "," in equation or (len(items) == 1 and hasattr(items[0], "shape")):
            operands = tuple(items)  # they came in a list
    tensors = [as_operand(x) for x in operands]
    inputs, output = _parse(equation, [shape_of(x) for x in tensors])
    terms = [_without_repeats(x, labels) for x, labels in zip(tensors, inputs)]
    sizes: "dict[Label, int]" = {}
    for x, labels in terms:
        for label, size in zip(labels, shape_of(x)):
            if sizes.get(label, 1) == 1:
                sizes[label] = size
            elif size not in (1, sizes[label]):
                shapes = [shape_of(each) for each in tensors]
                raise ShapeError(f"einsum: shapes {shapes} do not fit {equation!r}")
    terms = [(stretched(x, tuple([sizes[a] for a in labels])), labels) for x, labels in terms]
    while len(terms) > 1:
        i, j, needed = _cheapest_pair([labels for _, labels in terms], output, sizes)
        (y, right), (x, left) = terms.pop(j), terms[i]
        terms[i] = _contract(x, left, y, right, needed, sizes)
    return _arrange(terms[0][0], terms[0][1], output)


def _cheapest_pair(
    terms: "list[list[Label]]", output: "list[Label]", sizes: "dict[Label, int]"
) -> "tuple[int, int, set[Label]]":
    """The two terms whose product shrinks the data most, and the labels that must outlive it."""

    def size(labels: "Iterable[Label]") -> int:
        return size_of([sizes[label] for label in labels])

    choices = []
    for j, right in enumerate(terms):
        for i, left in enumerate(terms[:j]):
            needed = set(output + sum(terms[:i] + terms[i + 1 : j] + terms[j + 1 :], []))
            both = set(left + right)
            growth = size(both & needed) - size(left) - size(right)
            choices.append((growth, size(both), i, j, needed))
    return min(choices)[2:]


def _labels(term: str, dots: int) -> "list[Label]":
    """The letters of `term`. Its `...` becomes the numbers -dots to -1, aligned at the right."""
    before, found, after = term.partition("...")
    if not all(letter.isalpha() for letter in before + after):
        raise ValueError(f"einsum: {term!r} may hold only letters and one '...'")
    middle: "list[Label]" = list(range(-dots, 0)) if found else []
    return list(before) + middle + list(after)


def _parse(equation: str, shapes: "list[Shape]") -> "tuple[list[list[Label]], list[Label]]":
    left, arrow, right = equation.replace(" ", "").partition("->")
    terms = left.split(",")
    inputs = [_labels(term, len(shape) - len(term) + 3) for term, shape in zip(terms, shapes)]
    if len(terms) != len(shapes) or any(len(a) != len(b) for a, b in zip(inputs, shapes)):
        raise ShapeError(f"einsum: shapes {shapes} do not fit {equation!r}")
    used = [label for labels in inputs for label in labels]
    if not arrow:
        right = "..." + "".join(sorted([a for a in used if type(a) is str and used.count(a) == 1]))
    output = _labels(right, len({label for label in used if type(label) is int}))
    if any(label not in used or output.count(label) > 1 for label in output):
        raise ValueError(f"einsum: each letter after '->' in {equation!r} must be an input's, once")
    return inputs, output


def _without_repeats(x: Tensor, labels: "list[Label]") -> "tuple[Tensor, list[Label]]":
    """Take the diagonal wherever one operand has a label twice."""
    for label in list(labels):
        if labels.count(label) > 1:
            first = labels.index(label)
            second = labels.index(label, first + 1)
            if x.shape[first] != x.shape[second]:
                raise ShapeError(f"einsum: {label!r} names two sizes in shape {x.shape}")
            x = diagonal(x, 0, first, second)
            labels = [a for dim, a in enumerate(labels) if dim not in (first, second)] + [label]
    return x, labels


def _arrange(x: Tensor, labels: "list[Label]", wanted: "list[Label]") -> Tensor:
    """Sum away the labels that are not wanted, and put the rest in order."""
    spare = tuple([dim for dim, label in enumerate(labels) if label not in wanted])
    kept = [label for label in labels if label in wanted]
    x = sum_op(x, spare, False) if spare else x
    return permute_op(x, tuple([kept.index(label) for label in wanted]))


def _contract(
    x: Tensor,
    left: "list[Label]",
    y: Tensor,
    right: "list[Label]",
    needed: "set[Label]",
    sizes: "dict[Label, int]",
) -> "tuple[Tensor, list[Label]]":
    batch = [a for a in left if a in right and a in needed]
    inner = [a for a in left if a in right and a not in needed]
    rows = [a for a in left if a not in right and a in needed]
    columns = [a for a in right if a not in left and a in needed]

    def as_matrices(z: Tensor, labels: "list[Label]", outer: "list[Label]") -> Tensor:
        shape = tuple([size_of([sizes[a] for a in group]) for group in (batch, outer, inner)])
        return shaped(_arrange(z, labels, batch + outer + inner), shape)

    product = matmul_t(as_matrices(x, left, rows), as_matrices(y, right, columns))
    labels = batch + rows + columns
    return shaped(product, tuple([sizes[label] for label in labels])), labels
