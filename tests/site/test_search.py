"""Searches, and the first hit that each must give."""

import pytest

FIRST_HITS = {
    "Value": "reference/values.html#mp.Value",
    "Value.backward": "reference/values.html#mp.Value.backward",
    "backward": "reference/values.html#mp.Value.backward",
    "detach": "reference/values.html#mp.Value.detach",
    "array": "reference/values.html#mp.array",
    "Array": "reference/values.html#mp.Array",
    "tanh": "reference/operations.html#mp.tanh",
    "Value.tanh": "reference/operations.html#mp.tanh",
    "x.sum()": "reference/operations.html#mp.sum",
    "Tanh": "reference/layers.html#nn.Tanh",
    "Conv2d": "reference/layers.html#nn.Conv2d",
    "nn.Conv2d": "reference/layers.html#nn.Conv2d",
    "lstm": "reference/layers.html#nn.LSTM",
    "load_state_dict": "reference/layers.html#nn.Module.load_state_dict",
    "conv2d": "reference/functional.html#F.conv2d",
    "torch.nn.functional.softmax": "reference/functional.html#F.softmax",
    "Adam": "reference/training.html#optim.Adam",
    "adamw": "reference/training.html#optim.AdamW",
    "micrograd_pure.plot.lines": "reference/seeing.html#mp.plot.lines",
    "gradient of division": "derivations/arithmetic.html#div",
    "softmax backward": "derivations/normalising.html#softmax",
    "derivative of tanh": "derivations/activations.html#",
    "layer norm gradient": "derivations/norm-layers.html#",
    "attention backward pass": "derivations/attention.html",
    "backpropagation through time": "derivations/through-time.html",
    "topological": "tutorial/03-order.html",
    "overfitting": "tutorial/09-failures.html",
    "csv": "how-to/classify-a-table.html",
    "Marquardt": "how-to/fit-a-curve.html",
}


@pytest.mark.parametrize("is_served", [True, False], ids=["served", "from a folder"])
def test_each_search_gives_its_first_hit(tab, site, home, is_served):
    root = home if is_served else site.as_uri()
    wrong = {}
    for query, expected in FIRST_HITS.items():
        tab.goto(root + "/index.html")
        tab.click(".md-search__input")
        tab.keyboard.insert_text(query)
        tab.keyboard.press("End")
        found = tab.locator(".md-search-result__link").first.evaluate("link => link.href")
        if not found.startswith(f"{root}/{expected}"):
            wrong[query] = found
    assert wrong == {}


def test_enter_opens_an_exact_match(tab, home):
    tab.goto(home + "/index.html")
    tab.click(".md-search__input")
    tab.keyboard.type("Adam", delay=100)
    tab.locator(".md-search-result__list:not(.exact) a").first.wait_for()
    tab.keyboard.press("Enter")
    tab.wait_for_url("**/training.html#optim.Adam")
    assert "betas" in tab.locator("[id='optim.Adam'] + .signature").inner_text()
