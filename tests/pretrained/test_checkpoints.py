"""Checkpoints go both ways between this package and `transformers`."""

import json

import pytest

import micrograd_pure as mp

from ..support import assert_close, optional, pytorch

INDEX = "model.safetensors.index.json"
TOKENS = [[3, 1, 4, 1, 5, 9, 2, 6]]


@pytest.fixture
def torch():
    return pytorch()


@pytest.fixture
def model(torch):
    """A tiny BERT. Its matrices are large enough to load compactly, and its biases are not."""
    transformers = optional("transformers")
    config = transformers.BertConfig(
        vocab_size=50,
        hidden_size=32,
        intermediate_size=48,
        num_hidden_layers=2,
        num_attention_heads=4,
        max_position_embeddings=16,
    )
    model = transformers.BertModel(config).eval().requires_grad_(False)
    for p in model.parameters():
        p.copy_(torch.randn(p.shape, dtype=torch.float32))  # so F32 holds them exactly
    return model


@pytest.mark.parametrize("dtype", ["float64", "float32", "float16", "bfloat16"])
def test_shards_from_transformers_load_by_their_index(torch, model, dtype, tmp_path):
    model.to(getattr(torch, dtype)).save_pretrained(tmp_path, max_shard_size="10KB")
    assert len(list(tmp_path.glob("*.safetensors"))) > 2
    found = {name: x.tolist() for name, x in mp.load(tmp_path / INDEX).items()}
    assert found == {name: x.tolist() for name, x in model.state_dict().items()}


def save_whole(state, folder, dtype):
    mp.save(state, folder / "model.safetensors", dtype=dtype)


def save_in_two_shards(state, folder, dtype):
    places = {}
    for i in range(2):
        file, names = f"model-0000{i + 1}-of-00002.safetensors", list(state)[i::2]
        mp.save({name: state[name] for name in names}, folder / file, dtype=dtype)
        places.update(dict.fromkeys(names, file))
    (folder / INDEX).write_text(json.dumps({"metadata": {}, "weight_map": places}))


@pytest.mark.parametrize("dtype", ["F64", "F32"])
@pytest.mark.parametrize("save", [save_whole, save_in_two_shards])
def test_transformers_loads_what_is_saved_here(torch, model, save, dtype, tmp_path):
    theirs, ours = tmp_path / "theirs", tmp_path / "ours"
    model.save_pretrained(theirs)
    model.config.save_pretrained(ours)
    save(mp.load(theirs / "model.safetensors"), ours, dtype)
    loaded, faults = type(model).from_pretrained(
        ours, dtype=torch.float64, output_loading_info=True
    )
    assert not any(faults.values())
    found, expected = loaded(torch.tensor(TOKENS)), model(torch.tensor(TOKENS))
    assert_close(found.last_hidden_state, expected.last_hidden_state)
    assert_close(found.pooler_output, expected.pooler_output)
