"""Our forward pass against transformers' on flan-t5-small: ByT5's architecture, really trained.

Trained weights give large activations, which show faults of precision that random ones hide.
"""

import pytest
import torch
from transformers import AutoTokenizer, T5ForConditionalGeneration

from stages.fetch.hub import locate
from stages.model.greedy import greedy
from stages.model.network import Decipherer
from stages.params.models import HubModel

FLAN = HubModel("google/flan-t5-small", "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab")
PAIRS = [
    ("Translate to German: The keeper lit the lamp.", "Der Wärter zündete die Lampe an."),
    ("Translate to French: The night will be calm, and the ferry has left.", "La nuit sera calme."),
    ("What is the capital of France?", "Paris"),
    ("Write a sentence about a harbour.", "Small boats lie in the harbour."),
]


@pytest.fixture(scope="module")
def ids():
    tokenizer = AutoTokenizer.from_pretrained(locate(FLAN))
    return [
        tokenizer(list(side), padding=True, return_tensors="pt").input_ids
        for side in zip(*PAIRS, strict=True)
    ]


def flan():
    return T5ForConditionalGeneration.from_pretrained(locate(FLAN), dtype=torch.float32).eval()


def test_loss_and_gradients_are_exact_in_fp32_and_as_close_as_transformers_in_bf16(ids):
    source, target = ids
    labels, t5 = target.where(target != 0, -100), flan()
    model = Decipherer(t5, 0, False).eval()

    def measured(loss_of, lowered):
        t5.zero_grad()
        with torch.autocast("cpu", torch.bfloat16, lowered):
            loss = loss_of()
        loss.backward()
        return loss.item(), torch.cat([weight.grad.flatten() for weight in t5.parameters()])

    def stock():
        return t5(source, attention_mask=source != 0, labels=labels).loss

    def ours():
        return model(source, target)[0] / (target != 0).sum()

    exact_loss, exact = measured(stock, False)
    loss, gradient = measured(ours, False)
    assert loss == pytest.approx(exact_loss, rel=1e-5)
    assert (gradient - exact).norm() < 1e-4 * exact.norm()

    allowed = 2 * (measured(stock, True)[1] - exact).norm()
    loss, gradient = measured(ours, True)
    assert loss == pytest.approx(exact_loss, rel=0.01)
    assert (gradient - exact).norm() < allowed < 0.2 * exact.norm()


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=["fp32", "bf16"])
def test_greedy_decoding_picks_the_token_that_transformers_finds_best(dtype, ids):
    source = ids[0]
    found = greedy(Decipherer(flan(), 0, False).for_decoding(source.device, dtype), source, 20)
    with torch.no_grad():
        logits = flan()(source, attention_mask=source != 0, labels=found.clone()).logits
    behind = (logits.amax(-1) - logits.gather(-1, found[..., None])[..., 0])[found != 0]
    assert len(behind) > 25 and (found == 1).any()
    assert behind.max() <= (0 if dtype == torch.float32 else 0.2)  # bf16 may flip a near tie
