"""Search the lines of a text file by meaning, with sentence-transformers/all-MiniLM-L6-v2.

The model turns a text into a vector of length 1. Texts that mean the same get vectors that point
the same way, so the best lines are those with the largest dot product with the query.
"""

import argparse
import json
import re
import string
import sys
import textwrap
import unicodedata
from pathlib import Path

sys.path.append(str(Path(sys.argv[0]).parent / "../.."))  # finds the package in a clone

import micrograd_pure as mp
from micrograd_pure import nn
from micrograd_pure.nn import functional as F

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
FILES = ["config.json", "vocab.txt", "model.safetensors"]
HOW_TO_FETCH = f"""\
The folder needs {", ".join(FILES)} (91 MB) from
https://huggingface.co/{MODEL}. Download them there, or run:
  pip install huggingface_hub
  hf download {MODEL} {" ".join(FILES)} --local-dir minilm"""

MOST_TOKENS = 256  # where sentence-transformers cuts a text for this model
MOST_LETTERS = 100  # a longer word is unknown
SPECIAL = re.compile(r"(\[(?:CLS|SEP|UNK|PAD|MASK)\])")
IDEOGRAPH = re.compile(  # the ranges that the tokenizers library uses
    "[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002a6df"
    "\U0002a700-\U0002b81f\U0002b920-\U0002ceaf\U0002f800-\U0002fa1f]"
)

# Parts of the checkpoint's names, and what they are called here. The order matters.
NAMES = {
    "embeddings.word_embeddings": "token",
    "embeddings.position_embeddings": "position",
    "embeddings.token_type_embeddings": "segment",
    "embeddings.LayerNorm": "norm",
    "encoder.layer": "layers",
    "attention.self.": "",
    "attention.output.dense": "mix",
    "attention.output.LayerNorm": "first_norm",
    "intermediate.dense": "up",
    "output.dense": "down",
    "output.LayerNorm": "second_norm",
}
UNUSED = ("pooler.", "embeddings.position_ids")


class Tokenizer:
    """WordPiece: each word becomes the longest pieces that the vocabulary has, from the left."""

    def __init__(self, vocabulary):
        self.ids = {piece: i for i, piece in enumerate(vocabulary)}

    def __call__(self, text):
        pieces = []
        for part in SPECIAL.split(text):
            for word in [part] if SPECIAL.fullmatch(part) else self.words(part):
                pieces += self.pieces(word)
        return [self.ids[piece] for piece in ["[CLS]", *pieces[: MOST_TOKENS - 2], "[SEP]"]]

    def words(self, text):
        """In lower case, with no accents. A punctuation mark or an ideograph is a word itself."""
        kept = []
        for c in unicodedata.normalize("NFD", text):
            kind = unicodedata.category(c)
            if c in "\t\n\r":
                kept.append(" ")
            elif kind[0] == "P" or c in string.punctuation or IDEOGRAPH.match(c):
                kept.append(f" {c} ")
            elif kind not in ("Mn", "Cc", "Cf", "Co") and c != "\ufffd":  # accents and controls
                kept.append(c.lower())  # singly, or a sigma at a word's end would take another form
        return "".join(kept).split()

    def pieces(self, word):
        if len(word) > MOST_LETTERS:
            return ["[UNK]"]
        found = []
        while word:
            prefix = "##" if found else ""  # marks a piece that continues a word
            sizes = [n for n in range(1, len(word) + 1) if prefix + word[:n] in self.ids]
            if not sizes:
                return ["[UNK]"]
            found.append(prefix + word[: sizes[-1]])
            word = word[sizes[-1] :]
        return found


class Layer(nn.Module):
    def __init__(self, width, inner, heads, eps):
        self.heads = heads
        self.query, self.key, self.value, self.mix = (nn.Linear(width, width) for _ in range(4))
        self.up, self.down = nn.Linear(width, inner), nn.Linear(inner, width)
        self.first_norm, self.second_norm = nn.LayerNorm(width, eps), nn.LayerNorm(width, eps)

    def forward(self, x):
        attended, _ = F.multi_head_attention(self.query(x), self.key(x), self.value(x), self.heads)
        x = self.first_norm(x + self.mix(attended))
        return self.second_norm(x + self.down(F.gelu(self.up(x))))


class Encoder(nn.Module):
    """BERT, for one text at a time, so that it needs no padding and no mask."""

    def __init__(self, config):
        width, eps = config["hidden_size"], config["layer_norm_eps"]
        self.token = nn.Embedding(config["vocab_size"], width)
        self.position = nn.Embedding(config["max_position_embeddings"], width)
        self.segment = nn.Embedding(config["type_vocab_size"], width)
        self.norm = nn.LayerNorm(width, eps)
        self.layers = nn.ModuleList(
            Layer(width, config["intermediate_size"], config["num_attention_heads"], eps)
            for _ in range(config["num_hidden_layers"])
        )

    def forward(self, tokens):
        """The mean of the tokens' vectors, scaled to length 1."""
        x = self.norm(self.token(tokens) + self.segment(0) + self.position.weight[: len(tokens)])
        for layer in self.layers:
            x = layer(x)
        return F.normalize(x.mean(0), dim=0)


def renamed(name):
    for theirs, ours in NAMES.items():
        name = name.replace(theirs, ours)
    return name


def read_text(path):
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeError:
        raise ValueError(f"{path} is not UTF-8 text: save it as UTF-8") from None
    if "\0" in text:
        raise ValueError(f"{path} holds NUL characters, as UTF-16 does: save it as UTF-8")
    return text


def read_config(path):
    try:
        config = json.loads(read_text(path))
    except json.JSONDecodeError:
        config = None
    if not isinstance(config, dict):
        raise ValueError("config.json is not a JSON object")
    needed = {"model_type": "bert", "hidden_act": "gelu", "position_embedding_type": "absolute"}
    for key, value in needed.items():
        if config.get(key, value) != value:
            raise ValueError(f"it is another architecture: {key} is {config[key]!r}, not {value!r}")
    return config


def read_vocabulary(path, size):
    vocabulary = read_text(path).rstrip("\n").split("\n")
    if len(vocabulary) != size:
        raise ValueError(f"vocab.txt should have {size} lines, but has {len(vocabulary)}")
    if "[CLS]" not in vocabulary or "A" in vocabulary:
        raise ValueError("vocab.txt is not the lower-case vocabulary of a BERT")
    return vocabulary


def load(folder):
    """The exact model and its tokenizer. A folder without them ends the program, with advice."""
    config_file, vocabulary_file, weights_file = (Path(folder) / name for name in FILES)
    try:
        config = read_config(config_file)
        tokenizer = Tokenizer(read_vocabulary(vocabulary_file, config["vocab_size"]))
        model = nn.utils.skip_init(Encoder, config)
        state = mp.load(weights_file)
        model.load_state_dict({renamed(k): x for k, x in state.items() if not k.startswith(UNUSED)})
    except (OSError, ValueError, TypeError, KeyError) as error:
        cause = f"config.json lacks {error}" if isinstance(error, KeyError) else str(error)
        cause = textwrap.shorten(cause, 300)  # or it could name a hundred tensors
        raise SystemExit(f"cannot load the model in {folder}: {cause}\n{HOW_TO_FETCH}") from None
    return model, tokenizer


def quantize(model, precision):
    """The same as `nn.quantize(model, precision)`, but a layer at a time, to show progress."""
    print(f"quantizing to {precision}", file=sys.stderr)
    for layer in mp.progress(model.layers):
        nn.quantize(layer, precision)


@mp.no_grad()
def embed(model, tokenizer, texts):
    """An Array with a row for each text."""
    print(f"embedding {len(texts)} texts", file=sys.stderr)
    return mp.stack([model(tokenizer(text)).data for text in mp.progress(texts)])


def read_lines(path):
    """Each different line that is not blank."""
    try:
        lines = [line.strip() for line in read_text(path).split("\n")]
    except ValueError as error:
        raise SystemExit(str(error)) from None
    if not any(lines):
        raise SystemExit(f"{path} holds no text")
    return list(dict.fromkeys(filter(None, lines)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help=f"holds {', '.join(FILES)}")
    parser.add_argument("file", help="the UTF-8 text to search")
    parser.add_argument("queries", nargs="+", metavar="query", help="put each in quotes")
    parser.add_argument("--precision", choices=["half", "single"], help="quantize, for speed")
    parser.add_argument("--top", type=int, default=3, help="lines to show for a query (default 3)")
    options = parser.parse_args()
    if options.top < 1:
        parser.error("--top must be at least 1")
    if not all(query.strip() for query in options.queries):
        parser.error("a query is blank")
    lines = read_lines(options.file)
    print(f"loading {options.folder}", file=sys.stderr)
    model, tokenizer = load(options.folder)
    if options.precision:
        quantize(model, options.precision)
    vectors = embed(model, tokenizer, lines + options.queries)
    for query, vector in zip(options.queries, vectors[len(lines) :]):
        scores = (vectors[: len(lines)] @ vector).tolist()
        print(query)
        for score, line in sorted(zip(scores, lines), reverse=True)[: options.top]:
            print(f"{score:8.3f}  {line}")


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # for a terminal that lacks some letters
    main()
