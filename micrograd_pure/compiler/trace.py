"""One run of a function on Symbols, with a record of all that it took from outside."""

import random

from .._portable.hints import Any, Function, Iterable, Sequence, Shape, Tensor
from ..codegen.symbol import Symbol, Tape
from ..engine.graph import (
    behind,
    moment_of,
    now,
    read_data,
    read_gradients,
    twin_of,
    write_gradients,
)
from ..engine.mode import TRACERS, Switch, Uncompilable
from ..engine.origins import is_leaf
from ..engine.value import Value
from ..ops.operands import as_operand, shape_of
from .arguments import Arguments, TracedArguments
from .results import outline_of
from .snapshot import Snapshot
from .watches import Summary

UNREAD = "set before it was read"


class Trace:
    """A run of a function on Symbols that fit the signature of `arguments`.

    Each Value that it meets from outside is swapped for a *stand-in*, a leaf whose data is an
    input Symbol. The engine then records as it always does, with Symbols for data.
    """

    def __init__(self, arguments: Arguments) -> None:
        self.tape, self._start = Tape(may_regroup=True), now()
        self.given = TracedArguments(arguments, self.tape)
        self.outside: "list[Value]" = []
        self._by_moment: "dict[int, Value]" = {}
        self.stand_ins = list(self.given.values)  # for the arguments, and then for `outside`
        self.symbols: "list[Symbol]" = read_data(self.stand_ins)  # the data that each began with
        #: By a stand-in's position, the gradient that it began with: a Symbol, None or `UNREAD`.
        self.gradients: "dict[int, Any]" = {}
        #: For a dict whose entries are inputs: it, the Symbols for them, and what they are now.
        self.followed: "dict[int, tuple[Any, dict[str, Symbol], dict[str, Tensor]]]" = {}
        self._passed, self.signature = arguments.values, arguments.signature[0]
        self._positions = {value: i for i, value in enumerate(self.stand_ins)}
        self.draws: "list[tuple[Function, Symbol]]" = []
        self.leaves: "list[Tensor]" = []  # the tensors in the result

    def run(self, f: Function, snapshot: Snapshot, may_change: "Sequence[str]" = ()) -> None:
        """Trace `f`. If it changes anything but the names in `may_change`, undo that and raise."""
        self._snapshot, own = snapshot, Snapshot([self.given.met], ["label"])
        randomness, failure = random.getstate(), None
        try:
            self._record(f)
        except BaseException as error:
            failure = error
        changes = snapshot.changes() + own.changes()
        effects = [watch.place for watch in changes if watch.place not in may_change]
        effects += ["the state of random"] * (random.getstate() != randomness)
        if self.tape.refusal or failure or effects:
            random.setstate(randomness)
            for watch in changes:
                watch.restore()
            raise self.tape.refusal or failure or Uncompilable(f"it changes {effects[0]}")

    def _record(self, f: Function) -> None:
        TRACERS.append(self)
        try:
            with Switch(tracer=self):
                result = f(*self.given.args, **self.given.kwargs)
            self.outline = outline_of(result, self.leaves, {}, self.tape)
            self.leaves = [self.stand_in(x) if isinstance(x, Value) else x for x in self.leaves]
        finally:
            TRACERS.remove(self)
            self.tape.close()
        read = self.symbols[len(self.given.values) :]
        read += [g for _, g in self.gradients_read()]
        read += [x for _, symbols, _ in self.followed.values() for x in symbols.values()]
        self.inputs = self.given.symbols + read + [symbol for _, symbol in self.draws]
        self.outputs = [read_data([x])[0] if isinstance(x, Value) else x for x in self.leaves]
        for x in self.outputs:
            self.tape.check_own(x)

    def stand_in(self, value: Value) -> Value:
        moment = moment_of(value)
        if moment > self._start:  # it was made during this trace
            return value
        if moment not in self._by_moment:
            self.symbols.append(self.tape.new_input(value.shape, value._kind, "p"))
            self.stand_ins.append(twin_of(value, self.symbols[-1]))
            self._by_moment[moment] = self.stand_ins[-1]
            self._positions[self.stand_ins[-1]] = len(self._positions)
            self.outside.append(value)
        return self._by_moment[moment]

    def with_gradient(self, value: Value, is_read: bool) -> Value:
        """The stand-in for `value`. If its gradient is read before it is set, that is an input."""
        twin = self.stand_in(value)
        position = self._positions.get(twin)
        if position is not None and position not in self.gradients:
            count = len(self._passed)
            real = self._passed[position] if position < count else self.outside[position - count]
            if not is_leaf(real):
                raise self.refused(Uncompilable("it needs the gradient of a result from outside"))
            with Switch(tracer=None):
                has_one = is_read and read_gradients([real])[0] is not None
            first = self.tape.new_input(real.shape, prefix="d") if has_one else None
            self.gradients[position] = first if is_read else UNREAD
            write_gradients([twin], [first])
        return twin

    def gradients_read(self) -> "list[tuple[Value, Symbol]]":
        """Each Value whose gradient is an input, with the Symbol for that."""
        values = self._passed + self.outside
        return [(values[i], g) for i, g in self.gradients.items() if type(g) is Symbol]

    def before_backward(self, root: Value) -> None:
        if self.stand_in(root) is not root:
            raise self.refused(Uncompilable("it calls backward() on a Value from outside"))
        for node in behind([root]):
            if node.requires_grad:
                self.with_gradient(node, True)

    def follow(self, holder: "dict[str, Any]", keys: "Iterable[str]") -> "dict[str, Tensor]":
        """A dict of Symbols for these entries. What is assigned to it is assigned to `holder`."""
        if id(holder) not in self.followed:
            shapes = {key: shape_of(as_operand(holder[key])) for key in keys}
            symbols = {key: self.tape.new_input(shapes[key], prefix="s") for key in shapes}
            self.followed[id(holder)] = holder, symbols, dict(symbols)
        return self.followed[id(holder)][2]

    def watch(self, thing: object, summary: "Function | None" = None) -> None:
        """The code depends on all that `thing` holds, and on what `summary` returns."""
        self._snapshot.add(thing)
        if summary and not any(getattr(w, "summary", 0) == summary for w in self._snapshot.watches):
            self._snapshot.watches.append(Summary(summary))

    def draw(self, kernel: Function, shape: Shape) -> Symbol:
        """Random numbers are inputs: they are drawn, in order, before generated code runs."""
        self.draws.append((kernel, self.tape.new_input(shape, prefix="r")))
        return self.draws[-1][1]

    def refused(self, error: Exception) -> Exception:
        return self.tape.refused(error)
