"""Large linear maps, and the two pretrained models that `.ci/models` downloads.

Each function returns a step and its count of multiply-adds.
"""

import importlib
import os
import sys
from pathlib import Path

import micrograd_pure as mp
from micrograd_pure import nn
from micrograd_pure.nn import functional as F

ROOT = Path(__file__).parents[2]
MODELS = Path(os.environ.get("MODELS", ROOT / ".models"))
MINILM, GPT2 = MODELS / "all-MiniLM-L6-v2", MODELS / "distilgpt2"
SENTENCE = "The quick brown fox jumps over the lazy dog"  # 11 tokens for MiniLM, and 9 for GPT-2


def example(name):
    sys.path.append(str(ROOT / "docs" / "examples"))
    return importlib.import_module(name)


def _quantized(model, engine):
    return nn.quantize(model, engine) if engine in ("half", "single") else model


def _pretrained(kind, folder):
    import torch
    import transformers

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    tokens = transformers.AutoTokenizer.from_pretrained(folder)(SENTENCE, return_tensors="pt")
    return getattr(transformers, kind).from_pretrained(folder, dtype=torch.float64), tokens


def linear(engine):
    layer, x = _quantized(nn.Linear(384, 1536, bias=False), engine), mp.randn(1, 384)
    product = (lambda: x @ layer.weight.T) if engine == "transposed" else lambda: layer(x)
    return mp.no_grad(product), 384 * 1536


def linear_with_gradients(engine):
    w, x = mp.Value(mp.randn(256, 128)), mp.Value(mp.randn(1, 128))

    def step():
        w.grad = x.grad = None
        (x @ w.T if engine == "transposed" else F.linear(x, w)).sum().backward()

    return step, 2 * 256 * 128


def minilm(engine):
    count = 11 * 6 * (12 * 384**2 + 2 * 11 * 384)
    if engine == "torch":
        model, tokens = _pretrained("AutoModel", MINILM)
        return lambda: model(**tokens), count
    model, tokenizer = example("search").load(MINILM)
    model, tokens = _quantized(model, engine), tokenizer(SENTENCE)
    return mp.no_grad(lambda: model(tokens)), count


def distilgpt2(engine):
    count = 6 * 12 * 768**2 + 50257 * 768
    if engine == "torch":
        model, tokens = _pretrained("AutoModelForCausalLM", GPT2)
        cache = model(**tokens).past_key_values
        return lambda: model(tokens.input_ids[:, :1], past_key_values=cache), count
    complete = example("complete")
    model, tokenizer = complete.load(GPT2)
    tokens = complete.generate(_quantized(model, engine), tokenizer.encode(SENTENCE))
    next(tokens)
    return lambda: next(tokens), count
