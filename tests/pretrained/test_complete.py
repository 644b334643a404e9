"""docs/examples/complete.py, against `transformers` in float64."""

import importlib.util
import io
import itertools
import json
import os
import random
import shutil
import subprocess
import sys
import time
import unicodedata

import numpy as np
import pytest

import micrograd_pure as mp
from micrograd_pure import nn

from ..support import ROOT, as_numpy, optional, pretrained, python, pytorch, runtime

PROGRAM = ROOT / "docs" / "examples" / "complete.py"
PROMPT, END = "The best way to", "<|endoftext|>"
POSITIONS = 24  # of the tiny model
LFS = b"version https://git-lfs.github.com/spec/v1\noid sha256:" + b"0" * 64 + b"\nsize 1\n"


@pytest.fixture(scope="module")
def folder():
    return pretrained("distilgpt2")


@pytest.fixture(scope="module")
def transformers(folder):
    pytorch()
    return optional("transformers")


@pytest.fixture(scope="module")
def complete(transformers):
    spec = importlib.util.spec_from_file_location("complete", PROGRAM)
    module = importlib.util.module_from_spec(spec)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", list(sys.path))
        spec.loader.exec_module(module)
    return module


@pytest.fixture(scope="module")
def tokenizer(complete, folder):
    return complete.load(folder)[1]


@pytest.fixture(scope="module")
def their_tokenizer(transformers, folder):
    return transformers.AutoTokenizer.from_pretrained(folder)


@pytest.fixture(scope="module")
def their_model(transformers, folder):
    return reference(transformers, folder)


def reference(transformers, folder):
    return transformers.GPT2LMHeadModel.from_pretrained(folder, dtype=pytorch().float64).eval()


def their_logits(model, tokens):
    return as_numpy(model(pytorch().tensor([tokens])).logits[0])


def their_greedy(model, prompt, count):
    tokens = list(prompt)
    for _ in range(count):
        tokens.append(int(their_logits(model, tokens)[-1].argmax()))
    return tokens[len(prompt) :]


def assert_within(found, expected, bound):
    assert as_numpy(found).shape == expected.shape
    assert np.all(abs(as_numpy(found) - expected) <= bound)


# The real model


def test_exact_logits_for_the_prompt_and_for_a_cached_step(complete, folder, their_model):
    model, tokenizer = complete.load(folder)
    tokens, cache = tokenizer.encode(PROMPT), complete.Cache(model)
    expected = their_logits(their_model, tokens)
    assert model.lm_head.weight is model.wte.weight
    with mp.no_grad():
        assert_within(model(tokens[:-1], cache), expected[-2], 1e-9)
        assert_within(model(tokens[-1:], cache), expected[-1], 1e-9)


@pytest.mark.parametrize("precision, unit", [("half", 2**-15), ("single", 2**-30)])
def test_quantized_maps_keep_their_bound_and_the_text(
    complete, folder, their_model, monkeypatch, precision, unit
):
    model, tokenizer = complete.load(folder)
    nn.quantize(model, precision)
    calls, forward = {}, nn.Linear.forward

    def watched(layer, x):
        y = forward(layer, x)
        calls.setdefault(id(layer), []).append((as_numpy(x), as_numpy(y)))
        return y

    monkeypatch.setattr(nn.Linear, "forward", watched)
    prompt = tokenizer.encode(PROMPT)
    found = list(itertools.islice(complete.generate(model, prompt), 6))
    assert found == their_greedy(their_model, prompt, 6)

    assert len(calls) == 4 * 6 + 1
    for name, layer in model.named_modules():
        if isinstance(layer, nn.Linear):
            x, y = map(np.vstack, zip(*calls[id(layer)]))
            if name == "lm_head":
                assert len(x) == 6, "the head reads only the last position"
                weight, bias = as_numpy(their_model.lm_head.weight), 0
            else:
                assert len(x) == len(prompt) + 5, "each token is read once"
                theirs = their_model.transformer.get_submodule(name)
                weight, bias = as_numpy(theirs.weight).T, as_numpy(theirs.bias)
            lengths = np.outer(np.linalg.norm(x, axis=1), np.linalg.norm(weight, axis=1))
            bound = x.shape[1] ** 0.5 * lengths * unit
            share = (abs(y - (x @ weight.T + bias)) / bound).max()
            assert 1e-4 < share <= 1, name  # floats alone would be nearer


# The tokenizer

TEXTS = {
    "nothing": "",
    "accents": "Zoë's café, naïve Ångström, cafe\u0301 and Tiếng Việt",
    "scripts": "Привет, мир! 你好，世界。こんにちは 안녕 مرحبا שלום नमस्ते สวัสดี γεια",
    "digits": "1234567 3.14 x2y ٣٤٥ a१२३b 1２3 ½ x² Ⅻ 七7 〇",
    "contractions": "I'm we'll they've he'd don't it's you're I'M 'tis ''s 's ’s o'clock 'é 'ſ 'l",
    "emoji": "👍🏽 a😀b 👨\u200d👩\u200d👧 🇳🇿 ❤\ufe0f!",
    "spaces": "  a  b   c    1  !  's   ",
    "tabs and newlines": "a\tb\t\tc \t d\ne\n\nf\n\n\n g\r\n\r\n \n",
    "other white space": "a\xa0b \xa0 c\u3000\u3000d\u2028 \x85e \x0b\x0c f \u200b \u180e \ufeff",
    "controls": "a\0b \x1c\x1d \x1e\n\n\x1f \x7f_ _a_ \xad",
    "end of text": f"{END}a{END}{END} b  {END}\n <|endoftext| <{END}>",
}


def assert_same_tokens(tokenizer, their_tokenizer, text):
    tokens = tokenizer.encode(text)
    assert tokens == their_tokenizer.encode(text), ascii(text[:200])
    assert tokenizer.decode(tokens) == text


@pytest.mark.parametrize("kind", TEXTS)
def test_the_tokenizer_agrees(tokenizer, their_tokenizer, kind):
    assert_same_tokens(tokenizer, their_tokenizer, TEXTS[kind])


def test_the_tokenizer_agrees_on_random_text(tokenizer, their_tokenizer):
    """Only characters of Unicode 3.2 are drawn: the two sides may know different later ones."""
    old = [c for c in map(chr, range(0x21000)) if unicodedata.ucd_3_2_0.category(c)[0] != "C"]
    pieces = [*"".join(TEXTS.values()), *" ".join(TEXTS.values()).split(" "), *" '" * 40]
    for pool in [old + [" "] * 9000, pieces, "aeilnrst", " \n\t'sa1."]:
        for _ in range(500):
            text = "".join(random.choices(pool, k=random.randrange(40)))
            assert_same_tokens(tokenizer, their_tokenizer, text)


@pytest.mark.parametrize("letters", ["a", "etaoinshr", "0123456789", " ", "-=", "語のé"])
def test_a_very_long_word_does_not_take_quadratic_time(tokenizer, their_tokenizer, letters):
    def seconds(text):
        start = time.process_time()
        tokenizer.encode(text)
        return time.process_time() - start

    word = "".join(random.choices(letters, k=40_000))
    assert_same_tokens(tokenizer, their_tokenizer, word)
    in_pieces = sum(seconds(word[i : i + 400]) for i in range(0, len(word), 400))
    assert seconds(word) < 10 * in_pieces + 0.5  # quadratic time would be 100 times as long


def test_a_split_character_comes_out_whole_and_as_soon_as_it_can(tokenizer):
    tokens = tokenizer.encode("a😀b")
    assert len(tokens) > 3
    unread = iter(tokens)
    stream = tokenizer.stream(unread)
    assert [next(stream), next(stream)] == ["a", "😀"]
    assert list(unread) == tokens[-1:]
    assert tokenizer.decode(tokens[:2]) == "a\N{REPLACEMENT CHARACTER}"


def test_an_argument_that_is_not_utf_8_keeps_its_bytes(tokenizer):
    tokens = tokenizer.encode(b"caf\xe9".decode(errors="surrogateescape"))
    assert b"".join(tokenizer.bytes_of[token] for token in tokens) == b"caf\xe9"


# A tiny random model, and the command line


@pytest.fixture(scope="module")
def tiny(transformers, folder, tmp_path_factory):
    """A folder as `transformers` writes it, with the real tokenizer's first 100 merges."""
    path, torch = tmp_path_factory.mktemp("tiny"), pytorch()
    real = json.loads((folder / "tokenizer.json").read_bytes())["model"]
    vocabulary = {**{text: n for text, n in real["vocab"].items() if n < 356}, END: 356}
    merges = [tuple(m.split(" ") if isinstance(m, str) else m) for m in real["merges"][:100]]
    transformers.GPT2Tokenizer(vocab=vocabulary, merges=merges).save_pretrained(path)
    sizes = {"n_embd": 32, "n_inner": 48, "n_head": 4, "n_layer": 2, "n_positions": POSITIONS}
    config = transformers.GPT2Config(
        vocab_size=357, bos_token_id=356, eos_token_id=356, layer_norm_epsilon=1e-3, **sizes
    )
    model = transformers.GPT2LMHeadModel(config)
    for parameter in model.parameters():
        torch.nn.init.normal_(parameter, std=0.5)
    model.float().save_pretrained(path)
    return path


@pytest.fixture
def copy(tiny, tmp_path):
    return shutil.copytree(tiny, tmp_path / "copy")


@pytest.fixture
def expected(transformers, tiny):
    """What should be printed for a prompt and a number of greedy tokens."""
    model = reference(transformers, tiny)
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny)

    def text(prompt, count):
        tokens = their_greedy(model, tokenizer.encode(prompt or END), count)
        assert tokenizer.eos_token_id not in tokens
        return tokenizer.decode(tokenizer.encode(prompt) + tokens) + "\n"

    return text


@pytest.fixture
def command(complete, monkeypatch, capsys):
    """Call `main`, and return what it wrote on stdout and on stderr."""

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["complete.py", *map(str, arguments)])
        capsys.readouterr()
        complete.main()
        return capsys.readouterr()

    return call


def test_the_cache_takes_any_number_of_tokens_up_to_the_limit(complete, transformers, tiny):
    model, _ = complete.load(tiny)
    tokens, cache = random.choices(range(357), k=POSITIONS), complete.Cache(model)
    logits = their_logits(reference(transformers, tiny), tokens)
    for stop in 1, 6, 7, 9, POSITIONS:
        assert_within(model(tokens[cache.length : stop], cache), logits[stop - 1], 1e-9)
    with pytest.raises(ValueError, match="25 tokens do not fit the model's 24 positions"):
        model([0], cache)


@pytest.mark.parametrize("version", [None, "3.8", "3.15"])
def test_it_runs_with_nothing_installed(tiny, expected, tmp_path, version):
    interpreter = runtime(f"{version}/bin/python") if version else sys.executable
    result = subprocess.run(
        [interpreter, "-S", "-B", PROGRAM, tiny, "Zoë 😀", "--tokens", "8"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONUTF8": "1"},
        capture_output=True,
    )
    assert (result.returncode, result.stderr.decode()) == (0, f"loading {tiny}\n")
    assert result.stdout.decode() == expected("Zoë 😀", 8)


def test_a_terminal_that_lacks_a_letter_gets_its_code(tiny):
    assert "Zo\\xeb" in python(PROGRAM, tiny, "Zoë", "--tokens", "0", PYTHONIOENCODING="ascii")


@pytest.mark.skipif(os.name != "posix", reason="it needs SIGPIPE")
def test_a_closed_pipe_ends_it_quietly(tiny):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        command = [sys.executable, "-S", "-B", PROGRAM, tiny, "a"]
        result = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    assert result.stderr.decode() == f"loading {tiny}\n"


@pytest.mark.parametrize("precision", [None, "half", "single"])
def test_it_quantizes_only_when_asked(command, tiny, expected, monkeypatch, precision):
    asked, quantize = [], nn.quantize
    monkeypatch.setattr(nn, "quantize", lambda *given: asked.append(given[1]) or quantize(*given))
    options = ["--precision", precision] if precision else []
    assert command(tiny, PROMPT, "--tokens", 5, *options).out == expected(PROMPT, 5)
    assert asked == ([precision] * 3 if precision else [])


def test_a_terminal_shows_progress(command, tiny, monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", terminal)
        command(tiny, "a", "--tokens", 0, "--precision", "half")
    assert "1/3" in terminal.getvalue() and "3/3" in terminal.getvalue()


def test_it_prints_as_it_goes_and_stops_at_the_end_of_the_text(
    complete, command, tiny, monkeypatch, capsys
):
    script, printed = iter(complete.load(tiny)[1].encode(f"é!{END}?")), []

    def choose(scores, temperature):
        printed.append(capsys.readouterr().out)
        return next(script)

    monkeypatch.setattr(complete, "choose", choose)
    assert command(tiny, "caf").out == "\n"
    assert printed == ["caf", "", "é", "!"]


def test_an_empty_prompt_starts_a_new_text(command, tiny, expected):
    assert command(tiny, "", "--tokens", 5).out == expected("", 5)


def test_the_limit_on_positions(command, tiny, expected):
    for length, room in (POSITIONS - 3, 4), (POSITIONS, 1):
        prompt = "#" * length
        out, err = command(tiny, prompt, "--tokens", 10**30)
        assert out == expected(prompt, room) and "all the model's 24 positions" in err
        out, err = command(tiny, prompt, "--tokens", room)
        assert out == expected(prompt, room) and "positions" not in err
    with pytest.raises(SystemExit, match="the prompt has 25 tokens; the limit is 24"):
        command(tiny, "#" * 25)


def test_a_seed_repeats_the_draws(command, tiny, expected):
    def drawn(temperature, seed):
        return command(tiny, "a", "--tokens", 8, "--temperature", temperature, "--seed", seed).out

    assert drawn(2, 0) == drawn(2, 0) != drawn(2, 1)
    assert drawn(1e-320, 0) == drawn(0, 1) == expected("a", 8)


def test_draws_follow_the_tempered_softmax(complete):
    scores = mp.Value([1.0, 9.0]).log()
    assert 0.7 < np.mean([complete.choose(scores, 2.0) for _ in range(1000)]) < 0.8


@pytest.mark.parametrize(
    "option", ["--tokens=-1", "--temperature=-1", "--temperature=nan", "--precision=double"]
)
def test_a_wrong_option_is_named(command, tiny, capsys, option):
    with pytest.raises(SystemExit):
        command(tiny, "a", option)
    assert option.partition("=")[0] in capsys.readouterr().err.splitlines()[-1]


def test_names_need_no_prefix_and_stored_masks_are_ignored(command, copy, expected):
    state = mp.load(copy / "model.safetensors")
    assert all(name.startswith("transformer.") for name in state)
    state = {name.partition(".")[2]: tensor for name, tensor in state.items()}
    masks = {"h.0.attn.bias": mp.ones(1, 1, 24, 24), "h.0.attn.masked_bias": -1e4}
    mp.save({**state, **masks}, copy / "model.safetensors")
    assert command(copy, PROMPT, "--tokens", 5).out == expected(PROMPT, 5)


def assert_refused(command, path, cause):
    with pytest.raises(SystemExit) as caught:
        command(path, "a")
    first, *advice = str(caught.value).splitlines()
    assert cause in first and len(first.replace(str(path), "")) < 200
    assert "hf download distilbert/distilgpt2 config.json tokenizer.json model." in advice[-1]


def test_a_missing_folder_gets_advice_and_no_traceback(complete, tmp_path):
    printed = python(PROGRAM, tmp_path / "absent", "a", status=1)
    assert "no such folder" in printed and complete.HOW_TO_FETCH in printed
    assert "Traceback" not in printed


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_missing_or_damaged_file_is_named(command, copy, name):
    whole = (copy / name).read_bytes()
    for data in b"", b"<!doctype html>", b"[1]", b"{}", b"\xff", whole[: len(whole) // 2], LFS:
        (copy / name).write_bytes(data)
        assert_refused(command, copy, name)
    assert_refused(command, copy, "Git LFS pointer")
    (copy / name).unlink()
    assert_refused(command, copy, f"it lacks {name}")


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"model_type": "bert"}, "the model_type 'bert', not 'gpt2'"),
        ({"activation_function": "relu"}, "activation_function"),
        ({"tie_word_embeddings": False}, "tie_word_embeddings"),
        ({"scale_attn_weights": False}, "scale_attn_weights"),
        ({"scale_attn_by_inverse_layer_idx": True}, "scale_attn_by_inverse_layer_idx"),
        ({"n_layer": None}, "lacks a valid setting"),
        ({"n_layer": 1}, "does not fit config.json"),
        ({"n_layer": 12}, "does not fit config.json"),
        ({"n_embd": 64}, "does not fit config.json"),
        ({"eos_token_id": 50256}, "eos_token_id"),
    ],
    ids=str,
)
def test_another_architecture_is_refused(command, copy, change, cause):
    config = json.loads((copy / "config.json").read_bytes())
    (copy / "config.json").write_text(json.dumps({**config, **change}))
    assert_refused(command, copy, cause)


def test_another_models_tokenizer_is_refused(command, copy, folder):
    shutil.copy(folder / "tokenizer.json", copy)
    assert_refused(command, copy, "differ in their number of tokens")
