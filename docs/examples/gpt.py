"""Train a small GPT on a file of one word per line, and let it make up new words.

The configuration is that of Andrej Karpathy's microgpt: one block, 16 wide, with 4 heads.
"""

import argparse
import random
import sys
import unicodedata
from pathlib import Path

sys.path.append(str(Path(sys.argv[0]).parent / "../.."))  # finds the package in a clone

import micrograd_pure as mp
from micrograd_pure import nn, optim
from micrograd_pure.nn import functional as F

BLOCK = 16  # how many letters it can see
ELEMENTS = """
hydrogen helium lithium beryllium boron carbon nitrogen oxygen fluorine neon
sodium magnesium aluminium silicon phosphorus sulfur chlorine argon potassium
calcium scandium titanium vanadium chromium manganese iron cobalt nickel copper
zinc gallium germanium arsenic selenium bromine krypton rubidium strontium
yttrium zirconium niobium molybdenum technetium ruthenium rhodium palladium
silver cadmium indium tin antimony tellurium iodine xenon caesium barium
lanthanum cerium praseodymium neodymium promethium samarium europium gadolinium
terbium dysprosium holmium erbium thulium ytterbium lutetium hafnium tantalum
tungsten rhenium osmium iridium platinum gold mercury thallium lead bismuth
polonium astatine radon francium radium actinium thorium protactinium uranium
neptunium plutonium americium curium berkelium californium einsteinium fermium
mendelevium nobelium lawrencium rutherfordium dubnium seaborgium bohrium hassium
meitnerium darmstadtium roentgenium copernicium nihonium flerovium moscovium
livermorium tennessine oganesson
"""


class GPT(nn.Module):
    def __init__(self, vocabulary, width=16, heads=4):
        def matrix(rows, columns):
            return mp.Value(0.08 * mp.randn(rows, columns))

        self.width, self.heads = width, heads
        self.token, self.position = matrix(vocabulary, width), matrix(BLOCK, width)
        self.head = matrix(vocabulary, width)
        self.q, self.k, self.v, self.o = (matrix(width, width) for _ in range(4))
        self.up, self.down = matrix(4 * width, width), matrix(width, 4 * width)

    def normalized(self, x):
        return F.rms_norm(x, self.width, eps=1e-5)

    def forward(self, tokens):
        """For each position, a score for each token that could come next."""
        x = self.normalized(F.embedding(tokens, self.token) + self.position[: len(tokens)])
        a = self.normalized(x)
        q, k, v = F.linear(a, self.q), F.linear(a, self.k), F.linear(a, self.v)
        mixed, _ = F.multi_head_attention(q, k, v, self.heads, is_causal=True)
        x = x + F.linear(mixed, self.o)
        x = x + F.linear(F.linear(self.normalized(x), self.up).relu(), self.down)
        return F.linear(x, self.head)

    def loss(self, tokens):
        return F.cross_entropy(self(tokens[:-1]), tokens[1:])


def training(model, documents, steps, compiled=True):
    """Yield the loss of each step. A step trains on one document, a list of tokens."""
    optimizer = optim.Adam(model.parameters(), lr=0.01, betas=(0.85, 0.99))
    schedule = optim.LinearLR(optimizer, 1.0, 0.0, total_iters=steps)
    loss_of = mp.jit(model.loss) if compiled else model.loss
    for step in range(steps):
        loss = loss_of(documents[step % len(documents)])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        yield loss.data


@mp.no_grad()
def sample(model, letters, temperature=0.5):
    boundary = len(letters)  # the token that starts and ends each word
    tokens = [boundary]
    while len(tokens) <= BLOCK:
        chances = (model(tokens)[-1] / temperature).softmax().tolist()
        tokens += random.choices(range(boundary + 1), chances)
        if tokens[-1] == boundary:
            break
    return "".join(letters[token] for token in tokens if token != boundary)


def read_words(path):
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise SystemExit(f"cannot read {path} as UTF-8 text: {error}") from None
    if "\0" in text:
        raise SystemExit(f"{path} holds NUL characters, as UTF-16 does: save it as UTF-8")
    lines = [line.strip() for line in unicodedata.normalize("NFC", text).splitlines()]
    if not any(lines):
        raise SystemExit(f"{path} holds no words")
    return [line for line in lines if line]


def tokenized(words):
    """The letters that occur, and each word as tokens between two boundary tokens."""
    letters = sorted(set("".join(words)))
    token, boundary = {letter: i for i, letter in enumerate(letters)}, [len(letters)]
    return letters, [(boundary + [token[c] for c in w] + boundary)[: BLOCK + 1] for w in words]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="?", help="a UTF-8 file; by default, the elements")
    parser.add_argument("--steps", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=42)
    options = parser.parse_args()
    random.seed(options.seed)
    words = read_words(options.words) if options.words else ELEMENTS.split()
    random.shuffle(words)
    letters, documents = tokenized(words)
    model = GPT(len(letters) + 1)
    losses = list(mp.progress(training(model, documents, options.steps)))
    print(mp.plot.lines(losses, xlabel="step", ylabel="loss of one word"))
    print(f"mean of the last steps: loss {mp.mean(losses[-100:]):.4f}")
    print("samples:", *[sample(model, letters) for _ in range(10)])


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # for a terminal that lacks some letters
    main()
