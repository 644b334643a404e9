"""What `jit` returns: it decides, call by call, between generated code and the function itself."""

import functools
import random
from types import MethodType

from .._portable.caching import remember
from .._portable.hints import Any, Function, Settings
from ..codegen.symbol import symbols_behind
from ..engine.graph import read_data, write_data
from ..engine.mode import Uncompilable, mode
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


class _Variant:
    """A Program, and the test of whether it is right for a call."""

    def __init__(self, program: Program, snapshot: Snapshot) -> None:
        self.program, self.holds, self.watched = program, snapshot.quick_holds(), snapshot.values


class _History:
    """What was compiled for one signature, and when it will be worth compiling again.

    A trace is dear, so after the first, the state must have stayed the same for `patience` calls.
    While it never does, the pauses between one snapshot and the next grow longer.
    """

    def __init__(self, objects: "list[object]", patience: int) -> None:
        self.objects = objects  # kept, so that their ids stay taken
        self.variants: "list[_Variant]" = []
        self.candidate: "Snapshot | None" = None
        self.patience, self.steady = patience, 0
        self.pause, self.next_look = 1, 0


class Compiled:
    """What `jit` returns. Call it as you would the function. Its attributes are the function's."""

    __wrapped__: Function

    def __init__(self, f: Function) -> None:
        functools.update_wrapper(self, f, updated=())
        self._histories: "dict[Any, _History]" = {}
        self._plain_calls = self._streak = self._resting = 0

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        now, f = mode.get(), self.__wrapped__
        if self._resting > 0:
            self.__dict__["_resting"] -= 1
            return f(*args, **kwargs)
        if now.watched or now.transforming:  # these need to see each operation
            return f(*args, **kwargs)
        arguments = Arguments(args, kwargs)
        history = self._histories.get((arguments.signature, now.recording))
        for variant in history.variants if history else ():
            try:
                holds = variant.holds()
            except (LookupError, AttributeError, ValueError):  # something was deleted
                continue
            if holds and variant.watched.isdisjoint(arguments.values):
                self.__dict__["_streak"] = 0
                try:
                    return variant.program.run(arguments)
                except Exception:  # f knows whether this means an inf or an error
                    pass
                return _all_or_nothing(variant.program, arguments, lambda: f(*args, **kwargs))
        return self._miss(history, arguments, args, kwargs)

    def _miss(
        self,
        history: "_History | None",
        arguments: Arguments,
        args: Settings,
        kwargs: "dict[str, object]",
    ) -> Any:
        """Call the function itself, and compile it beside that if the time has come."""
        f, is_first = self.__wrapped__, history is None
        if history is None:  # an object that is passed may be a new one at every call
            history = _History(arguments.objects, 2 if arguments.objects and self._histories else 0)
            key = arguments.signature, mode.get().recording
            remember(self._histories, key, history, MAX_SIGNATURES)
        snapshot = None if is_first and history.patience else self._steady_state(history)
        self._streak += 1
        if snapshot is None:
            self._resting = 0 if history.steady else min(self._streak // 4 * self._streak, 64)
            self._plain_calls += 1 + self._resting
            return f(*args, **kwargs)
        history.candidate, history.steady = None, 0
        history.patience = min(4 * history.patience or 2, _MOST_PATIENCE)
        trace = Trace(arguments)
        try:
            program = _program(f, trace, snapshot)
            trial = _trial(program, arguments, snapshot)
        except Exception as error:
            if is_first and error is trace.tape.refusal and not isinstance(error, Uncompilable):
                self._histories.pop(key, None)
                raise
            program = None
        if program is None:
            return f(*args, **kwargs)
        given = Snapshot([args, kwargs]) if not arguments.objects else snapshot
        result = f(*args, **kwargs)
        if alike(trial, result) and snapshot.holds() and given.holds():
            history.variants = [_Variant(program, snapshot)] + history.variants[: _VARIANTS - 1]
            history.pause, self._streak = 1, 0
        return result

    def _steady_state(self, history: _History) -> "Snapshot | None":
        """A snapshot that has held for long enough to be worth a trace, if there is one."""
        if history.candidate and history.candidate.holds():
            history.steady += 1
        elif self._plain_calls >= history.next_look:
            history.next_look = self._plain_calls + history.pause
            history.pause = min(4 * history.pause, _LONGEST_PAUSE)
            snapshot = Snapshot([self.__wrapped__] + history.objects)
            history.candidate, history.steady = None if snapshot.opaque else snapshot, 0
        else:
            history.steady = 0
            return None
        return history.candidate if history.steady >= history.patience - 1 else None

    def source(self, *args: Any, **kwargs: Any) -> str:
        """The generated code for such arguments, or a `RuntimeError` that says why there is none.

        `x` names an argument, `p` a parameter, `r` a random draw and `g` a result's gradient.
        `forward` returns the results and then what `backward` needs.
        """
        f, arguments = self.__wrapped__, Arguments(args, kwargs)
        try:
            return _program(f, Trace(arguments), Snapshot([f] + arguments.objects)).source()
        except Uncompilable as error:
            raise RuntimeError(f"this function runs uncompiled, because {error}") from None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.__wrapped__, name)

    def __setattr__(self, name: str, item: object) -> None:
        if name.startswith("_"):
            self.__dict__[name] = item
        else:
            setattr(self.__wrapped__, name, item)

    def __get__(self, owner: object, owner_type: object = None) -> Any:
        """So that it can decorate a method."""
        return self if owner is None else MethodType(self, owner)

    def __reduce__(self) -> "tuple[object, ...]":
        return Compiled, (self.__wrapped__,)


def _program(f: Function, trace: Trace, snapshot: Snapshot) -> Program:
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


def _trial(program: Program, arguments: Arguments, snapshot: Snapshot) -> object:
    """What the generated code gives for this call. Nothing is changed."""
    state = random.getstate()
    try:
        return program.run(arguments, assign=False)
    finally:
        random.setstate(state)
        for watch in snapshot.changes():  # by a user's operation
            watch.restore()


def _all_or_nothing(program: Program, arguments: Arguments, call: Function) -> object:
    values = [program.values(arguments)[i] for i in program.assigned]
    before = read_data(values)
    try:
        return call()
    except BaseException:
        write_data(values, before)
        raise
