"""docs/examples/search.py and head.py, against `transformers` and as a user runs them."""

import io
import json
import random
import re
import shlex
import sys
import unicodedata

import numpy as np
import pytest

import micrograd_pure as mp
from docs.examples import search
from micrograd_pure import nn

from ..support import ROOT, as_numpy, assert_close, optional, pretrained, python, pytorch

PROGRAM = ROOT / "docs" / "examples" / "search.py"
TEXTS = ["a sick pet", "My dog is ill.", "Kittens nap", "Café prices rose 5%"]


@pytest.fixture(scope="module")
def folder():
    return pretrained("all-MiniLM-L6-v2")


@pytest.fixture(scope="module")
def tokenizer(folder):
    return search.load(folder)[1]


@pytest.fixture(scope="module")
def their_tokens(folder):
    theirs = optional("transformers").AutoTokenizer.from_pretrained(folder)
    most = json.loads((folder / "sentence_bert_config.json").read_text())["max_seq_length"]
    return lambda text: theirs(text, truncation=True, max_length=most)["input_ids"]


@pytest.fixture(scope="module")
def their_model(folder):
    return optional("transformers").AutoModel.from_pretrained(folder, dtype=pytorch().float64)


@pytest.fixture(scope="module")
def their_vectors(their_model, their_tokens):
    return np.array([their_vector(their_model, their_tokens(text)) for text in TEXTS])


def their_vector(model, tokens):
    mean = as_numpy(model(pytorch().tensor([tokens])).last_hidden_state[0]).mean(0)
    return mean / np.linalg.norm(mean)


def test_exact_vectors_are_those_of_transformers(folder, their_vectors):
    assert_close(search.embed(*search.load(folder), TEXTS[2:]), their_vectors[2:], 1e-9)


def test_a_long_text_in_a_bert_of_other_sizes(tmp_path):
    torch, transformers = pytorch(), optional("transformers")
    config = transformers.BertConfig(
        vocab_size=5,
        hidden_size=6,
        intermediate_size=10,
        num_hidden_layers=1,
        num_attention_heads=2,
        layer_norm_eps=0.01,
    )
    theirs = transformers.BertModel(config).eval()
    for p in theirs.parameters():
        torch.nn.init.normal_(p)
    theirs.save_pretrained(tmp_path)
    (tmp_path / "vocab.txt").write_bytes(b"[UNK]\r\n[CLS]\r\n[SEP]\r\na\r\n##b\r\n")
    found = search.embed(*search.load(tmp_path), ["ab " * 200])
    assert_close(found[0], their_vector(theirs, [1, *[3, 4] * 127, 2]), 1e-9)


@pytest.mark.parametrize("precision, bits, tolerance", [("half", 15, 1e-3), ("single", 30, 1e-7)])
def test_quantized_maps_keep_their_bound_and_the_ranking(
    folder, their_model, their_vectors, precision, bits, tolerance, monkeypatch
):
    model, tokenizer = search.load(folder)
    search.quantize(model, precision)
    exact = {search.renamed(name): as_numpy(x) for name, x in their_model.state_dict().items()}
    names = {module: name for name, module in model.named_modules()}
    forward, errors = nn.Linear.forward, {}

    def checked(layer, input):
        output, name, x = forward(layer, input), names[layer], as_numpy(input)
        w, b = exact[name + ".weight"], exact[name + ".bias"]
        lengths = np.outer(np.linalg.norm(x, axis=1), np.linalg.norm(w, axis=1))
        error = abs(as_numpy(output) - (x @ w.T + b))
        assert (error <= x.shape[1] ** 0.5 * lengths * 2.0**-bits).all(), name
        errors[name] = error.max()
        return output

    monkeypatch.setattr(nn.Linear, "forward", checked)
    found = as_numpy(search.embed(model, tokenizer, TEXTS))
    assert len(errors) == 36 and min(errors.values()) > 1e-11, "each map must be quantized"
    assert np.linalg.norm(found - their_vectors, axis=1).max() < tolerance
    assert (np.argsort(found @ found.T) == np.argsort(their_vectors @ their_vectors.T)).all()


ACCENTS = "Crème brûlée, Ångström, İstanbul, Straße, tiếng Việt, Łódź"
SAMPLES = {
    "nothing": "",
    "english": "Don't re-tokenize unaffable words: $3.50 (or 1,000^2) at a_b@c.org!",
    "composed": unicodedata.normalize("NFC", ACCENTS),
    "decomposed": unicodedata.normalize("NFD", ACCENTS),
    "typography": "“ﬁne”—½ … ＡＢＣ «x²» ± €5 ™ a\u1fefb a≠b",
    "cjk": "我爱北京。東京タワーへ行きます、がぎぐ a\U00020000b a\uf900b a\U0002b820b a\U0002b920b",
    "cyrillic": "Съешь ещё этих булок, ЙОД і їжак",
    "greek": "ΟΔΟΣ οδός ΟΔΥΣΣΕΥΣ Σ ς, σοφίας",
    "arabic": "مَرْحَبًا بالعالم، كيف حالك؟ ١٢٣",
    "hangul": "안녕하세요 세계 " + unicodedata.normalize("NFD", "한국어"),
    "other scripts": "नमस्ते दुनिया สวัสดี שָׁלוֹם",
    "emoji": "ok👍 👍🏽 ❤\ufe0f 👩\u200d🔬 🇳🇴 1\ufe0f\u20e3 ♥",
    "controls": "a\0b c\ad e\x0bf g\x0ch i\x1cj k\x7fl m\x85n o\xadp q\u200br s\ufefft u\ufffdv",
    "private and unassigned": "a\ue000b c\u0378d",
    "spaces": "  a   b\t\tc\r\nd\xa0e\u2003f\u2028g\u3000h  ",
    "long words": " ".join(["a" * 100, "a" * 101, "e\u0301" * 100, "b" * 5000, "end"]),
    "special tokens": "[CLS] a[SEP]b [MASK]. [PAD][UNK] [mask] [[SEP]] [S\u200bEP] [unused1] ##ing",
    "just short of the cut": "word " * 254,
    "cut inside a word": "word " * 253 + "unaffable " * 9,
}


@pytest.mark.parametrize("name", SAMPLES)
def test_the_tokenizer_agrees(tokenizer, their_tokens, name):
    assert tokenizer(SAMPLES[name]) == their_tokens(SAMPLES[name])


def test_the_tokenizer_agrees_on_random_text(tokenizer, their_tokens):
    codes = [*range(0x500), *range(0x1E00, 0x2060), *range(0x3000, 0x3100)]
    sources = [
        list(map(chr, codes)),
        sorted(set("".join(SAMPLES.values()))),
        [piece.lstrip("#") for piece in tokenizer.ids],
        [" ", " ", " ", "[SEP]", "[MASK]"],
    ]
    for _ in range(2000):
        text = "".join(random.choice(random.choice(sources)) for _ in range(random.randrange(30)))
        assert tokenizer(text) == their_tokens(text), ascii(text)


def shown_on(page):
    """The arguments of the page's Python command, and its blocks of plain text."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    [command] = re.findall(r"(?m)^python (.*)", text)
    return shlex.split(command), re.findall(r"(?s)```text\n(.*?)```", text)


def test_the_search_prints_what_its_page_shows(folder, tmp_path):
    (program, _, file, *rest), (notes, shown) = shown_on("examples/search.md")
    (tmp_path / file).write_bytes(notes.replace("\n", "\r\n\r\n").encode("utf-8-sig"))
    assert python(ROOT / program, folder, file, *rest, cwd=tmp_path).startswith(shown + "loading")


def test_the_head_prints_what_its_page_shows(folder, tmp_path):
    (program, _, *rest), [shown] = shown_on("how-to/train-a-head.md")
    assert python(ROOT / program, folder, *rest, cwd=tmp_path).startswith(shown)


def test_the_search_is_exact_unless_asked(folder, tmp_path):
    (tmp_path / "lines").write_text("猫", encoding="utf-8")
    printed = python(PROGRAM, folder, tmp_path / "lines", "猫", PYTHONIOENCODING="ascii")
    assert printed.startswith("\\u732b\n   1.000  \\u732b\n") and "quantiz" not in printed


def test_a_terminal_is_shown_progress(small_folder, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    model = search.Encoder(search.read_config(small_folder / "config.json"))
    monkeypatch.setattr(sys, "stderr", Terminal())
    search.quantize(model, "half")
    search.embed(model, search.Tokenizer(VOCABULARY), ["a", "b", "c"])
    assert re.fullmatch(r"(?s)quantizing.* 2/2\nembedding.* 3/3\n", sys.stderr.getvalue())


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffzoé\nb c\n",
        "zoé\r\nb c\r\n",
        "zoé\rb c",
        "\n\n zoé\t\n \xa0\nb c\n\n",
        "zoé\nb c\nzoé",
    ],
)
def test_a_file_reads_like_a_clean_one(text, tmp_path):
    (tmp_path / "lines").write_bytes(text.encode())
    assert search.read_lines(tmp_path / "lines") == ["zoé", "b c"]


def refusal(*arguments, status=1):
    printed = python(PROGRAM, *arguments, status=status, PYTHONIOENCODING="utf-8")
    assert "Traceback" not in printed and len(printed.splitlines()) < 8 and len(printed) < 1200
    return printed


@pytest.mark.parametrize(
    "data, cause",
    [
        (None, "cannot read"),
        (b"\xef\xbb\xbf \r\n\r\n", "holds no text"),
        ("zoé b".encode("cp1252"), "save it as UTF-8"),
        ("zoé b".encode("utf-16"), "save it as UTF-8"),
        ("zoe b".encode("utf-16-le"), "save it as UTF-8"),
    ],
)
def test_a_bad_file_is_refused_before_the_model_is_read(data, cause, tmp_path):
    if data:
        (tmp_path / "lines").write_bytes(data)
    printed = refusal(tmp_path, tmp_path / "lines", "query")
    assert cause in printed and str(tmp_path / "lines") in printed and "loading" not in printed


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ([], "required: query"),
        ([" "], "a query is blank"),
        (["query", "--top", "0"], "at least 1"),
        (["query", "--precision", "double"], "invalid choice"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    assert cause in refusal("folder", "file", *arguments, status=2)


VOCABULARY = ["[UNK]", "[CLS]", "[SEP]", "a"]
CONFIG = {
    "model_type": "bert",
    "vocab_size": 4,
    "hidden_size": 4,
    "intermediate_size": 8,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "max_position_embeddings": 512,
    "type_vocab_size": 2,
    "layer_norm_eps": 1e-12,
}
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 90868376\n"


@pytest.fixture
def small_folder(tmp_path):
    """Sound, but for its weights, which are another model's."""
    (tmp_path / "config.json").write_text(json.dumps(CONFIG))
    (tmp_path / "vocab.txt").write_text("\n".join(VOCABULARY))
    mp.save(nn.Linear(2, 2).state_dict(), tmp_path / "model.safetensors")
    return tmp_path


FAULTS = [
    ("config.json", None, "config.json: No such file"),
    ("vocab.txt", None, "vocab.txt: No such file"),
    ("model.safetensors", None, "No such file"),
    ("config.json", "<!doctype html>", "not a JSON object"),
    ("config.json", "[]", "not a JSON object"),
    ("config.json", "{}", "lacks 'vocab_size'"),
    ("config.json", '{"model_type": "gpt2"}', "another architecture: model_type is 'gpt2'"),
    ("config.json", '{"hidden_act": "relu"}', "another architecture: hidden_act is 'relu'"),
    ("config.json", json.dumps(CONFIG), "'token.weight' is missing"),
    ("vocab.txt", "[UNK]\n[CLS]\n", "should have 4 lines, but has 2"),
    ("vocab.txt", "[UNK]\n[CLS]\n[SEP]\nA\n", "lower-case"),
    ("model.safetensors", POINTER, "Git LFS pointer"),
    ("model.safetensors", "", "cut short"),
]


@pytest.mark.parametrize("file, text, cause", FAULTS, ids=[fault[2] for fault in FAULTS])
def test_a_wrong_folder_gets_advice(small_folder, file, text, cause):
    (small_folder / file).unlink()
    if text is not None:
        (small_folder / file).write_text(text)
    printed = refusal(small_folder, PROGRAM, "query")
    assert cause in printed and search.HOW_TO_FETCH in printed


def test_a_missing_folder_gets_the_command_that_the_page_gives(tmp_path):
    command = refusal(tmp_path / "absent", PROGRAM, "query").splitlines()[-1].strip()
    assert command.startswith(f"hf download {search.MODEL} config.json vocab.txt model.safetensors")
    assert command in PROGRAM.with_suffix(".md").read_text(encoding="utf-8").splitlines()
