"""One run of a function on Symbols, with a record of all that it took from outside."""

import random

from .._portable.hints import Any, Function, Shape, Tensor
from ..codegen.symbol import Symbol, Tape
from ..engine.mode import TRACES, Switch, Uncompilable
from ..engine.value import Value, new_node, serials
from .arguments import DICT, Arguments, traced_argument
from .results import outline_of
from .snapshot import Snapshot


class Trace:
    """A run of a function on Symbols that fit the signature of `arguments`.

    Each Value that it meets from outside is swapped for a *stand-in*, a leaf whose data is an
    input Symbol. The engine then records as it always does, with Symbols for data.
    """

    def __init__(self, arguments: Arguments) -> None:
        self.tape, self.start = Tape(), next(serials)
        self.arguments: "list[Symbol]" = []
        self.outside: "list[Value]" = []
        self.draws: "list[tuple[Function, Shape]]" = []
        self.stand_ins: "list[Value]" = []  # for the arguments' Values, and then for `outside`
        self.symbols: "list[Symbol]" = []  # the data that each stand-in started with
        self._by_serial: "dict[int, Value]" = {}
        self._drawn: "list[Symbol]" = []
        self.objects, self.has_mixed_list = arguments.objects, False
        self.met: "list[Any]" = []
        positional, named = arguments.signature
        self._given = [traced_argument(x, self) for x in positional + (named or (DICT, (), ()),)]

    def run(self, f: Function, snapshot: Snapshot, may_change: Any = ()) -> None:
        """Trace `f`. If it changes anything but the names in `may_change`, undo that and raise."""
        given = [x for x in self._given if not any(x is y for y in self.objects)]
        own = Snapshot([given], ["label"])
        randomness, failure = random.getstate(), None
        try:
            self._record(f)
        except BaseException as error:
            failure = error
        changes = snapshot.changes() + own.changes()
        effects = [watch.place for watch in changes if watch.place not in may_change]
        effects += ["the state of random"] * (random.getstate() != randomness)
        failure = self.tape.refusal or failure
        if failure or effects:
            random.setstate(randomness)
            for watch in changes:
                watch.restore()
            raise failure or Uncompilable(f"it changes {effects[0]}")

    def _record(self, f: Function) -> None:
        leaves: "list[Tensor]" = []
        TRACES.append(self)
        try:
            with Switch(trace=self):
                result = f(*self._given[:-1], **self._given[-1])
            try:
                self.outline = outline_of(result, leaves, {})
            except TypeError as error:
                raise self.tape.refused(error) from None
            self.leaves = [self.stand_in(x) if isinstance(x, Value) else x for x in leaves]
        finally:
            TRACES.remove(self)
            self.tape.close()
        read = self.symbols[len(self.symbols) - len(self.outside) :]
        self.inputs = self.arguments + read + self._drawn
        self.outputs = [x._data if isinstance(x, Value) else x for x in self.leaves]
        for x in self.outputs:
            self.tape.check_own(x)

    def new_stand_in(self, data: Symbol, requires_grad: bool) -> Value:
        stand_in = new_node(data)
        stand_in.requires_grad = requires_grad
        self.stand_ins.append(stand_in)
        self.symbols.append(data)
        return stand_in

    def new_argument(self, shape: Shape, kind: type) -> Symbol:
        self.arguments.append(self.tape.new_input(shape, kind))
        return self.arguments[-1]

    def stand_in(self, value: Value) -> Value:
        if value._serial < self.start:  # it was made during this trace
            return value
        if value._serial not in self._by_serial:
            self.tape.check_own(value._data)
            data = self.tape.new_input(value.shape, value._kind, "p")
            stand_in = self._by_serial[value._serial] = self.new_stand_in(data, value.requires_grad)
            stand_in._serial = value._serial
            self.outside.append(value)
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
