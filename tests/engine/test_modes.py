import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import micrograd_pure as mp
from micrograd_pure import Value


def is_recording():
    return (Value(1.0) * 2).requires_grad


def test_a_decorated_generator_runs_unrecorded_and_its_caller_does_not():
    @mp.no_grad()
    def steps():
        try:
            sent = yield is_recording()
            yield sent
        except KeyError:
            yield is_recording()
        return "done"

    running = steps()
    assert [next(running), is_recording(), running.send(5)] == [False, True, 5]
    assert running.throw(KeyError()) is False
    with pytest.raises(StopIteration, match="done"):
        next(running)


def test_no_grad_stays_in_its_task():
    async def sleepy():
        await asyncio.sleep(0)
        return is_recording()

    async def held():
        with mp.no_grad():
            await asyncio.sleep(0)
            return await sleepy()

    async def together():
        return await asyncio.gather(held(), sleepy(), mp.no_grad(sleepy)(), sleepy())

    assert asyncio.run(together()) == [False, True, False, True]


@pytest.mark.parametrize("shape", [(), (3,)])
def test_threads_lose_no_gradient(shape):
    w, interval = Value(mp.ones(shape)), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(lambda _: [(w * 1).backward() for _ in range(500)], range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert mp.amin(w.grad) == 2000
