"""Continue a prompt with distilgpt2, a pretrained language model, printing as it goes."""

import argparse
import codecs
import heapq
import itertools
import json
import re
import signal
import sys
import unicodedata
from pathlib import Path

sys.path.append(str(Path(__file__).parent / "../.."))  # finds the package in a clone

import micrograd_pure as mp
from micrograd_pure import nn
from micrograd_pure.nn import functional as F

FILES = ["config.json", "tokenizer.json", "model.safetensors"]
HOW_TO_FETCH = f"""This program needs three files of the model distilbert/distilgpt2 (355 MB):
  {" ".join(FILES)}
Save them in one folder from https://huggingface.co/distilbert/distilgpt2/tree/main, or run:
  pip install huggingface_hub
  hf download distilbert/distilgpt2 {" ".join(FILES)} --local-dir distilgpt2"""

# Settings that would change the arithmetic below. These values are also their defaults.
ASSUMED = {
    "activation_function": "gelu_new",
    "scale_attn_weights": True,
    "scale_attn_by_inverse_layer_idx": False,
    "tie_word_embeddings": True,
}

# A word is the end of a contraction; a run of letters, of digits or of other marks, with the space
# before it; or white space, which leaves its last character for the next word.
WORD = re.compile(
    r"'(?:[dmst]|ll|re|ve)| ?(?:[A-Za-z]+|\d+|[^A-Za-z\d\s]+)|\s+(?!\S)|\s", flags=re.ASCII
)


def stand_in(character):
    """An ASCII character of the same class, since `re` knows no Unicode categories."""
    if character.isascii():
        return character
    if character.isspace():
        return "\t"
    return {"L": "a", "N": "0"}.get(unicodedata.category(character)[0], "!")


def words_of(text):
    outline = "".join(map(stand_in, text))
    return [text[match.start() : match.end()] for match in WORD.finditer(outline)]


class Tokenizer:
    """Byte-level byte-pair encoding (BPE), from the contents of a tokenizer.json."""

    def __init__(self, saved):
        # The file spells a byte as its Latin-1 character or, if that is invisible, from U+0100 on.
        visible = [*range(33, 127), *range(161, 173), *range(174, 256)]
        byte_of = {chr(byte): byte for byte in visible}
        invisible = [byte for byte in range(256) if byte not in visible]
        byte_of.update({chr(256 + i): byte for i, byte in enumerate(invisible)})

        vocabulary = saved["model"]["vocab"]
        self.merges = {}  # from a pair of tokens to its rank and the token that it becomes
        for rank, merge in enumerate(saved["model"]["merges"]):
            a, b = merge.split(" ") if isinstance(merge, str) else merge
            self.merges[vocabulary[a], vocabulary[b]] = rank, vocabulary[a + b]
        self.token_of_byte = {byte: vocabulary[letter] for letter, byte in byte_of.items()}
        self.special = {added["content"]: added["id"] for added in saved["added_tokens"]}
        self.bytes_of = {n: bytes(byte_of[c] for c in text) for text, n in vocabulary.items()}
        self.bytes_of.update({n: text.encode() for text, n in self.special.items()})

    def encode(self, text):
        marks = "|".join(map(re.escape, sorted(self.special, key=len, reverse=True)))
        tokens = []
        for part in re.split(f"({marks})", text) if marks else [text]:
            if part in self.special:
                tokens.append(self.special[part])
                continue
            for word in words_of(part):
                data = word.encode(errors="surrogateescape")  # an argument may hold any bytes
                tokens += self.merged([self.token_of_byte[byte] for byte in data])
        return tokens

    def merged(self, tokens):
        """Join neighbours, lowest rank first, then leftmost. A heap makes that take n log n."""
        tokens = [None, *tokens, None]  # None marks the ends, and each place that is emptied
        before, after = list(range(-1, len(tokens))), list(range(1, len(tokens) + 1))
        heap = []

        def offer(i):
            pair = tokens[i], tokens[after[i]]
            if pair in self.merges:
                heapq.heappush(heap, (self.merges[pair], i, pair))

        for i in range(1, len(tokens) - 1):
            offer(i)
        while heap:
            (_, joined), i, pair = heapq.heappop(heap)
            j = after[i]
            if (tokens[i], tokens[j]) == pair:  # or else an earlier merge took one of the two
                tokens[i], tokens[j] = joined, None
                after[i], before[after[j]] = after[j], i
                offer(before[i])
                offer(i)
        return [token for token in tokens if token is not None]

    def stream(self, tokens):
        """Yield the text as the tokens arrive. Part of a character waits for the rest of it."""
        return codecs.iterdecode((self.bytes_of[n] for n in tokens), "utf-8", errors="replace")

    def decode(self, tokens):
        return "".join(self.stream(tokens))


class Attention(nn.Module):
    def __init__(self, width, heads):
        self.heads = heads
        self.c_attn, self.c_proj = nn.Linear(width, 3 * width), nn.Linear(width, width)

    def forward(self, x, mask, past):
        """`past` holds the keys and values of the earlier positions, and gains those of `x`."""
        # Each of the three has the shape (heads, positions, width of a head).
        q, k, v = self.c_attn(x).reshape(len(x), 3, self.heads, -1).permute(1, 2, 0, 3)
        if past:
            k, v = mp.cat([past["keys"], k], 1), mp.cat([past["values"], v], 1)
        past.update(keys=k, values=v)
        mixed = F.scaled_dot_product_attention(q, k, v, mask)
        return self.c_proj(mixed.transpose(0, 1).flatten(1))


class MLP(nn.Module):
    def __init__(self, width, inner):
        self.c_fc, self.c_proj = nn.Linear(width, inner), nn.Linear(inner, width)

    def forward(self, x):
        return self.c_proj(F.gelu(self.c_fc(x), approximate="tanh"))


class Block(nn.Module):
    def __init__(self, config):
        width, eps = config["n_embd"], config["layer_norm_epsilon"]
        self.ln_1, self.attn = nn.LayerNorm(width, eps), Attention(width, config["n_head"])
        self.ln_2 = nn.LayerNorm(width, eps)
        self.mlp = MLP(width, config.get("n_inner") or 4 * width)

    def forward(self, x, mask, past):
        x = x + self.attn(self.ln_1(x), mask, past)
        return x + self.mlp(self.ln_2(x))


class Cache:
    """How many tokens the model has read, and each block's keys and values for them."""

    def __init__(self, model):
        self.length, self.blocks = 0, [{} for _ in model.h]


class GPT2(nn.Module):
    """Its layers have the names that they have in the file."""

    def __init__(self, config):
        width, vocabulary = config["n_embd"], config["vocab_size"]
        self.positions, self.end_of_text = config["n_positions"], config["eos_token_id"]
        self.wte, self.wpe = nn.Embedding(vocabulary, width), nn.Embedding(self.positions, width)
        self.h = nn.ModuleList([Block(config) for _ in range(config["n_layer"])])
        self.ln_f = nn.LayerNorm(width, config["layer_norm_epsilon"])
        self.lm_head = nn.Linear(width, vocabulary, bias=False)
        self.lm_head.weight = self.wte.weight

    def forward(self, tokens, cache):
        """Read `tokens`, after those in `cache`. Return a score for each possible next token."""
        length = cache.length + len(tokens)
        if length > self.positions:
            raise ValueError(f"{length} tokens do not fit the model's {self.positions} positions")
        places = mp.arange(cache.length, length)
        mask = places[:, None] >= mp.arange(length)  # a token sees itself and those before it
        x = self.wte(tokens) + self.wpe(places)
        for block, past in zip(self.h, cache.blocks):
            x = block(x, mask, past)
        cache.length = length
        return self.lm_head(self.ln_f(x[-1]))


def read_json(path):
    data = path.read_bytes()
    if data.startswith(b"version https://git-lfs"):
        raise ValueError(f"{path.name} is a Git LFS pointer: fetch the real file with git lfs pull")
    try:
        return dict(json.loads(data))
    except (TypeError, ValueError):
        raise ValueError(f"{path.name} does not hold a JSON object") from None


def read_model(folder):
    config = read_json(folder / "config.json")
    for name, wanted in {"model_type": "gpt2", **ASSUMED}.items():
        found = config.get(name, ASSUMED.get(name))
        if found != wanted:
            raise ValueError(f"config.json has the {name} {found!r}, not {wanted!r}")
    try:
        model = nn.utils.skip_init(GPT2, config)
    except (KeyError, TypeError) as error:
        raise ValueError(f"config.json lacks a valid setting: {error}") from None
    state = {}
    for name, tensor in mp.load(folder / "model.safetensors").items():
        if name.endswith((".c_attn.weight", ".c_proj.weight", ".c_fc.weight")):
            tensor = tensor.T  # GPT-2 stores (inputs, outputs). This copies nothing.
        if not name.endswith((".attn.bias", ".attn.masked_bias")):  # these are masks, not weights
            state[re.sub(r"^transformer\.", "", name)] = tensor
    if "wte.weight" in state:
        state["lm_head.weight"] = state["wte.weight"]  # a tied weight is loaded under both names
    try:
        model.load_state_dict(state)
    except ValueError as error:
        first = str(error).split(";")[0]
        raise ValueError(f"model.safetensors does not fit config.json: {first}") from None
    return model


def load(folder):
    """The model, with exact weights, and its tokenizer. A wrong folder raises ValueError."""
    folder = Path(folder)
    if not folder.is_dir():
        raise ValueError("there is no such folder")
    missing = [name for name in FILES if not (folder / name).is_file()]
    if missing:
        raise ValueError("it lacks " + ", ".join(missing))
    model, saved = read_model(folder), read_json(folder / "tokenizer.json")
    try:
        tokenizer = Tokenizer(saved)
    except (KeyError, TypeError):
        raise ValueError("tokenizer.json is not a byte-level BPE tokenizer") from None
    if len(tokenizer.bytes_of) != model.wte.num_embeddings:
        raise ValueError("tokenizer.json and config.json differ in their number of tokens")
    if model.end_of_text not in tokenizer.special.values():
        raise ValueError("config.json's eos_token_id is not a special token of tokenizer.json")
    return model, tokenizer


def choose(scores, temperature):
    if temperature == 0:
        return scores.argmax().item()
    chances = ((scores - scores.max()) / temperature).softmax(-1)
    return mp.multinomial(chances, 1).item()


def generate(model, prompt, temperature=0.0):
    """Yield the tokens that follow `prompt`, until the text ends or the positions run out."""
    cache, unread = Cache(model), prompt or [model.end_of_text]  # which also starts a new text
    while True:
        with mp.no_grad():
            token = choose(model(unread, cache), temperature)
        if token == model.end_of_text:
            return
        yield token
        if cache.length == model.positions:
            note(f"\n[stopped: all the model's {model.positions} positions are in use]")
            return
        unread = [token]


def note(text):
    print(text, file=sys.stderr)


def read_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="holds distilbert/distilgpt2's " + ", ".join(FILES))
    parser.add_argument("prompt", help="the text to continue, which may be empty")
    parser.add_argument("--tokens", type=int, default=20, metavar="N", help="at most; default 20")
    parser.add_argument("--temperature", type=float, default=0.0, help="by default 0: greedy")
    parser.add_argument("--seed", type=int, help="makes the draws repeatable")
    parser.add_argument("--precision", choices=["half", "single"], help="quantize, for speed")
    options = parser.parse_args()
    for name in "tokens", "temperature":
        if not getattr(options, name) >= 0:
            parser.error(f"--{name} must be 0 or more")
    return options


def main():
    options = read_options()
    note(f"loading {options.folder}")
    try:
        model, tokenizer = load(options.folder)
    except (OSError, ValueError) as error:
        raise SystemExit(f"cannot use {options.folder}: {error}\n{HOW_TO_FETCH}") from None
    prompt = tokenizer.encode(options.prompt)
    if len(prompt) > model.positions:
        raise SystemExit(f"the prompt has {len(prompt)} tokens; the limit is {model.positions}")
    if options.precision:
        note(f"quantizing to {options.precision} precision")
        for layer in mp.progress([model.lm_head, *model.h]):
            nn.quantize(layer, options.precision)
    if options.seed is not None:
        mp.manual_seed(options.seed)
    tokens = generate(model, prompt, options.temperature)
    tokens = itertools.islice(tokens, min(options.tokens, model.positions + 1))
    for text in tokenizer.stream(itertools.chain(prompt, tokens)):
        print(text, end="", flush=True)
    print()


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # for a terminal that lacks some letters
    for name in {"SIGINT", "SIGPIPE"} & set(dir(signal)):  # Ctrl-C and `| head` end it quietly
        signal.signal(getattr(signal, name), signal.SIG_DFL)
    main()
