import pytest
import torch
from transformers import ByT5Tokenizer, T5ForConditionalGeneration

from stages.model import tokens
from stages.model.checkpoints import load_checkpoint, load_t5, save_checkpoint
from stages.model.greedy import decipher, greedy
from stages.model.network import Decipherer
from stages.runtime.errors import UserError
from tests.support.models import write_byt5
from tests.support.texts import random_texts

CPU = torch.device("cpu")
TEXTS = random_texts(40, longest=150)


@pytest.fixture(scope="module")
def byt5(tmp_path_factory):
    return write_byt5(tmp_path_factory.mktemp("byt5") / "model")


def generate(t5, source, limit, **options):
    output = t5.eval().generate(
        source, attention_mask=source != 0, max_new_tokens=limit, do_sample=False, **options
    )
    return torch.nn.functional.pad(output[:, 1:], (0, limit + 1 - output.shape[1]))


def test_tokens_are_byt5s():
    tokenizer = ByT5Tokenizer()
    assert tokens.encode(TEXTS).tolist() == tokenizer(TEXTS, padding=True)["input_ids"]
    ids = torch.randint(0, 384, (20, 30), generator=torch.Generator().manual_seed(0))
    assert tokens.decode(ids) == tokenizer.batch_decode(
        ids, skip_special_tokens=True, clean_up_tokenization_spaces=False
    )


def test_loss_and_gradients_are_transformers(byt5):
    source, target = tokens.encode(TEXTS[:6]), tokens.encode(TEXTS[6:12])
    ours, stock = (
        Decipherer(load_t5(byt5), 0, False).eval(),
        T5ForConditionalGeneration.from_pretrained(byt5),
    )
    loss = ours(source, target)[0] / (target != 0).sum()
    expected = stock(
        source, attention_mask=source != 0, labels=target.where(target != 0, -100)
    ).loss
    (loss + expected).backward()
    torch.testing.assert_close(loss, expected)
    for mine, theirs in zip(ours.t5.parameters(), stock.parameters(), strict=True):
        torch.testing.assert_close(mine.grad, theirs.grad, atol=1e-5, rtol=1e-3)


@pytest.mark.parametrize("guessed", [False, True])
def test_the_decoder_reads_the_target_or_the_encoders_guesses(guessed, byt5):
    target = tokens.encode(TEXTS[:6])
    source = target.where(target < 3, target + 1)
    ours, stock = Decipherer(load_t5(byt5), 0, True).eval(), load_t5(byt5)
    head = torch.nn.init.normal_(ours.aids["letter_head"])
    letters = stock.encoder(source, attention_mask=source != 0).last_hidden_state @ head.T
    labels = target.where(target != 0, -100)
    read = stock.prepare_decoder_input_ids_from_labels(letters.argmax(-1) if guessed else target)
    expected = [
        stock(source, attention_mask=source != 0, decoder_input_ids=read, labels=labels).loss,
        torch.nn.functional.cross_entropy(letters.mT, labels),
    ]
    found = ours(source, target, guessed) / (target != 0).sum()
    torch.testing.assert_close(found, torch.stack(expected))


def test_decoding_is_generate_token_for_token(byt5):
    source = tokens.encode(TEXTS)
    expected = generate(T5ForConditionalGeneration.from_pretrained(byt5), source, 60)
    model = Decipherer(load_t5(byt5), 0, False).for_decoding(CPU, torch.float32)
    assert torch.equal(greedy(model, source, 60), expected)
    assert decipher(model, TEXTS, 60) == tokens.decode(expected)
    assert len(set((expected != 0).sum(1).tolist())) > 2  # rows end at several steps
    assert (expected[:, -2] == 0).sum() > len(TEXTS) / 2  # and enough of them to be dropped


def test_decoding_with_positions_is_generate_with_them_hooked_in(byt5):
    model = Decipherer(load_t5(byt5), 151, True).for_decoding(CPU, torch.float32)
    stock, aids = T5ForConditionalGeneration.from_pretrained(byt5), model.aids
    for module, name in (
        (stock.encoder.embed_tokens, "encoder_positions"),
        (stock.encoder.final_layer_norm, "decoder_positions"),
        (stock.decoder.embed_tokens, "decoder_positions"),
    ):
        module.register_forward_hook(lambda _, __, x, name=name: x + aids[name][: x.shape[1]])
    source = tokens.encode(TEXTS[:10])
    assert torch.equal(greedy(model, source, 30), generate(stock, source, 30, use_cache=False))


def test_a_checkpoint_keeps_head_embeddings_and_aids_apart(byt5, tmp_path):
    published = torch.load(byt5 / "pytorch_model.bin")
    model = Decipherer(load_t5(byt5), 10, True)
    save_checkpoint(model, tmp_path / "saved", step=7)
    loaded = load_checkpoint(tmp_path / "saved")
    torch.testing.assert_close(loaded.state_dict(), model.state_dict(), atol=0, rtol=0)
    for t5 in (loaded.t5, T5ForConditionalGeneration.from_pretrained(tmp_path / "saved")):
        assert torch.equal(t5.lm_head.weight, published["lm_head.weight"])
        assert torch.equal(t5.decoder.embed_tokens.weight, published["shared.weight"])
        assert not t5.config.scale_decoder_outputs


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "aids.safetensors"])
@pytest.mark.parametrize("keep", [0, 0.5])
def test_a_damaged_checkpoint_is_named(name, keep, byt5, tmp_path):
    save_checkpoint(Decipherer(load_t5(byt5), 10, True), tmp_path / "saved", step=7)
    path = tmp_path / "saved" / name
    path.write_bytes(
        path.read_bytes()[: int(path.stat().st_size * keep)]
    ) if keep else path.unlink()
    with pytest.raises(UserError, match=r"checkpoint .*saved"):
        load_checkpoint(tmp_path / "saved")
