"""One run of a function on Symbols, with a record of all that it took from outside."""

import random

from .._portable.hints import Function, Sequence, Shape, Tensor
from ..codegen.symbol import Symbol, Tape
from ..engine.graph import moment_of, now, read_data, twin_of
from ..engine.mode import TRACERS, Switch, Uncompilable
from ..engine.value import Value
from .arguments import Arguments, TracedArguments
from .results import outline_of
from .snapshot import Snapshot


class Trace:
    """A run of a function on Symbols that fit the signature of `arguments`.

    Each Value that it meets from outside is swapped for a *stand-in*, a leaf whose data is an
    input Symbol. The engine then records as it always does, with Symbols for data.
    """

    def __init__(self, arguments: Arguments) -> None:
        self.tape, self._start = Tape(), now()
        self.given = TracedArguments(arguments, self.tape)
        self.outside: "list[Value]" = []
        self._by_moment: "dict[int, Value]" = {}
        self.stand_ins = list(self.given.values)  # for the arguments, and then for `outside`
        self.symbols: "list[Symbol]" = read_data(self.stand_ins)  # the data that each began with
        self.draws: "list[tuple[Function, Symbol]]" = []
        self.leaves: "list[Tensor]" = []  # the tensors in the result

    def run(self, f: Function, snapshot: Snapshot, may_change: "Sequence[str]" = ()) -> None:
        """Trace `f`. If it changes anything but the names in `may_change`, undo that and raise."""
        own = Snapshot([self.given.met], ["label"])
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
            self.outside.append(value)
        return self._by_moment[moment]

    def draw(self, kernel: Function, shape: Shape) -> Symbol:
        """Random numbers are inputs: they are drawn, in order, before generated code runs."""
        self.draws.append((kernel, self.tape.new_input(shape, prefix="r")))
        return self.draws[-1][1]

    def refused(self, error: Exception) -> Exception:
        return self.tape.refused(error)

    def assignments(self) -> "dict[int, Tensor]":
        """By its position, the last data of each stand-in whose `.data` was assigned."""
        pairs = enumerate(zip(read_data(self.stand_ins), self.symbols))
        return {i: data for i, (data, symbol) in pairs if data is not symbol}
