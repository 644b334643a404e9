"""One run of a function on Symbols, with a record of all that it took from outside."""

from .._types import Any, Function, Shape, Tensor
from ..engine.mode import TRACES, Switch
from ..engine.value import Value, new_node, serials
from ..tracing.symbol import Symbol, Tape
from .arguments import DICT, traced_argument
from .results import outline_of


class Trace:
    """Runs `f` on Symbols that fit the signatures of its `positional` and `named` arguments.

    Each Value that `f` meets from outside is swapped for a *stand-in*, a leaf whose data is an
    input Symbol. The engine then records as it always does, with Symbols for data.
    """

    def __init__(self, f: Function, positional: Any, named: Any) -> None:
        self.tape, self.start = Tape(), next(serials)
        self.arguments: "list[Symbol]" = []
        self.outside: "list[Value]" = []
        self.draws: "list[tuple[Function, Shape]]" = []
        self.modules: "list[Any]" = []  # each Module that is called adds itself
        self.stand_ins: "list[Value]" = []  # for the arguments' Values, and then for `outside`
        self._by_serial: "dict[int, Value]" = {}
        self._drawn: "list[Symbol]" = []
        signatures = positional + (named or (DICT, (), ()),)
        self.fixed: "list[Any]" = []  # the arguments that are part of the signature
        given = [traced_argument(signature, self) for signature in signatures]
        self.symbols = [value._data for value in self.stand_ins]  # before any assignment
        leaves: "list[Tensor]" = []
        TRACES.append(self)
        try:
            with Switch(trace=self):
                self.outline = outline_of(f(*given[:-1], **given[-1]), leaves)
                self.leaves = [self.stand_in(x) if isinstance(x, Value) else x for x in leaves]
        finally:
            TRACES.remove(self)
            self.tape.close()
        read = self.symbols[len(self.symbols) - len(self.outside) :]
        self.inputs = self.arguments + read + self._drawn
        self.outputs = [x._data if isinstance(x, Value) else x for x in self.leaves]
        for x in self.outputs:
            self.tape.check_own(x)

    def new_argument(self, shape: Shape, kind: type) -> Symbol:
        self.arguments.append(self.tape.new_input(shape, kind))
        return self.arguments[-1]

    def stand_in(self, value: Value) -> Value:
        if value._serial < self.start:  # it was made during this trace
            return value
        if value._serial not in self._by_serial:
            self.tape.check_own(value._data)
            stand_in = new_node(self.tape.new_input(value.shape, prefix="p"))
            stand_in.requires_grad, stand_in._serial = value.requires_grad, value._serial
            self._by_serial[value._serial] = stand_in
            self.outside.append(value)
            self.stand_ins.append(stand_in)
            self.symbols.append(stand_in._data)
        return self._by_serial[value._serial]

    def draw(self, kernel: Function, shape: Shape) -> Symbol:
        """Random numbers are inputs: they are drawn, in order, before generated code runs."""
        self.draws.append((kernel, shape))
        self._drawn.append(self.tape.new_input(shape, prefix="r"))
        return self._drawn[-1]

    def assignments(self) -> "list[tuple[int, Tensor]]":
        """For each stand-in whose `.data` was assigned: its position, and the last data."""
        pairs = enumerate(zip(self.stand_ins, self.symbols))
        return [(i, value._data) for i, (value, symbol) in pairs if value._data is not symbol]
