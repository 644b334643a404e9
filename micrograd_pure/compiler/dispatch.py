"""When to trace a function, and when its generated code may run in its place."""

import gc
import random
from functools import partial

from .._portable.caching import remember
from .._portable.hints import Any, Function, Settings
from ..codegen.symbol import symbols_behind
from ..engine.graph import read_data, write_data
from ..engine.mode import Uncompilable, mode
from ..engine.value import Value
from ..kernels.shapes import size_of
from ..ops.operands import shape_of
from .arguments import Arguments
from .program import Program
from .results import alike
from .snapshot import Snapshot
from .trace import Trace
from .trust import describe
from .watches import Contents

MAX_SIGNATURES = 128
_VARIANTS = 4  # for each signature: enough for training and evaluation to alternate
_MOST_PATIENCE = 128  # calls: a trace costs about as much as 50 of them
_LONGEST_PAUSE = 512  # calls


class _History:
    """What was compiled for one signature, and when it will be worth compiling again.

    A trace is dear, so after the first, the state must have stayed the same for `patience` calls.
    While it never does, the pauses between one snapshot and the next grow longer.
    """

    def __init__(self, objects: "list[object]", patience: int) -> None:
        self.objects = objects  # kept, so that their ids stay taken
        #: Each Program, the test of whether it is right for a call, and the Values that it watches.
        self.variants: "list[tuple[Program, Function, set[Value]]]" = []
        self.candidate: "Snapshot | None" = None
        self.patience, self.steady = patience, 0
        self.pause, self.next_look = 1, 0


class Dispatcher:
    """Decides, call by call, between generated code and `f` itself."""

    def __init__(self, f: Function) -> None:
        self._f = f
        self.histories: "dict[object, _History]" = {}
        self._plain_calls = 0
        self._streak = 0  # calls in a row that found no generated code
        self._resting = 0  # calls to come that will not even look for any

    def call(self, args: Settings, kwargs: "dict[str, object]") -> object:
        now = mode.get()
        if self._resting > 0 or now.watched or now.transforming:  # these must see each operation
            self._resting -= 1
            return self._f(*args, **kwargs)
        arguments = Arguments(args, kwargs)
        history = self.histories.get((arguments.signature, now.recording))
        for program, holds, watched in history.variants if history else ():
            if holds() and watched.isdisjoint(arguments.values):
                if program.effects.has_conditions and not program.fits(arguments):
                    continue
                self._streak = 0
                try:
                    return program.run(arguments)
                except Exception:  # f knows whether this means an inf or an error
                    pass
                return _all_or_nothing(program, arguments, partial(self._f, *args, **kwargs))
        return self._miss(history, arguments, args, kwargs)

    def _miss(
        self, history: "_History | None", arguments: Arguments, args: Settings, kwargs: Any
    ) -> object:
        """Call the function itself, and compile it beside that if the time has come."""
        key, is_first = (arguments.signature, mode.get().recording), history is None
        if history is None:  # an object that is passed may be a new one at every call
            history = _History(arguments.objects, 2 if arguments.objects and self.histories else 0)
        snapshot = None if is_first and history.patience else self._steady_state(history)
        attempt = snapshot and self._attempt(history, arguments, snapshot, may_raise=is_first)
        if is_first:
            remember(self.histories, key, history, MAX_SIGNATURES)
        if not snapshot or not attempt:
            self._streak += 1
            self._resting = 0 if history.steady else min(self._streak // 4 * self._streak, 64)
            self._plain_calls += 1 + self._resting
            return self._f(*args, **kwargs)
        given = Snapshot([args, kwargs])
        result = self._f(*args, **kwargs)
        if alike(attempt[1], result) and snapshot.holds() and given.holds():
            newest = attempt[0], snapshot.quick_holds(), snapshot.values
            history.variants = [newest] + history.variants[: _VARIANTS - 1]
            history.pause, history.next_look, self._streak = 1, 0, 0
        return result

    def _attempt(
        self, history: _History, arguments: Arguments, snapshot: Snapshot, may_raise: bool
    ) -> "tuple[Program, object] | None":
        """A Program, and what it gives for this call; or None. Nothing is changed."""
        history.candidate, history.steady = None, 0
        history.patience = min(4 * history.patience or 2, _MOST_PATIENCE)
        if not snapshot.values.isdisjoint(arguments.values):  # it would meet one Value as two
            return None
        trace, state, collects = Trace(arguments), random.getstate(), gc.isenabled()
        try:
            gc.disable()  # a trace only grows, so searching it for garbage would double its time
            program = program_of(self._f, trace, snapshot)
            return program, program.run(arguments, assign=False)
        except Exception as error:
            if may_raise and error is trace.tape.refusal and not isinstance(error, Uncompilable):
                raise
            return None
        finally:
            if collects:
                gc.enable()
            random.setstate(state)
            for watch in snapshot.changes():  # by a user's operation
                watch.restore()

    def _steady_state(self, history: _History) -> "Snapshot | None":
        """A snapshot that has held for long enough to be worth a trace, if there is one."""
        if history.candidate and history.candidate.holds():
            history.steady += 1
        elif self._plain_calls >= history.next_look:
            history.next_look = self._plain_calls + history.pause
            history.pause = min(4 * history.pause, _LONGEST_PAUSE)
            snapshot = Snapshot([self._f] + history.objects)
            history.candidate, history.steady = None if snapshot.opaque else snapshot, 0
        else:
            history.steady = 0
            return None
        return history.candidate if history.steady >= history.patience - 1 else None


def program_of(f: Function, trace: Trace, snapshot: Snapshot) -> Program:
    """Trace `f` and generate its code, or raise `Uncompilable`."""
    if snapshot.opaque:
        raise Uncompilable(f"it uses {describe(snapshot.opaque[0])}, which cannot be followed")
    if "type" in snapshot.names or (trace.given.has_mixed_list and "isinstance" in snapshot.names):
        raise Uncompilable("it asks for types, and would get others while it is traced")
    trace.run(f, snapshot)
    if not snapshot.values.issuperset(trace.outside):
        raise Uncompilable("it reads a Value by a way that cannot be followed")
    watched = sum([len(w.seen) for w in snapshot.watches if isinstance(w, Contents)])
    if watched > 10_000:
        operands = [x for s in symbols_behind(trace.outputs, trace.inputs) for x in s.operands]
        if watched > sum([50 + size_of(shape_of(x)) for x in operands]):
            raise Uncompilable("checking the lists that it captures would cost more than it saves")
    return Program(trace)


def _all_or_nothing(program: Program, arguments: Arguments, call: Function) -> object:
    values = [program.values(arguments)[i] for i in program.effects.assigned]
    before = read_data(values)
    try:
        return call()
    except BaseException:
        write_data(values, before)
        raise
