"""Every family of tokenizer gives the ids of the plain sentence, and a broken folder is refused."""

import io
import json

import pytest
import sentencepiece
import torch
import transformers
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers

from stages.annotate.perplexity import LanguageModel
from stages.probing.probe.encoder import Encoder
from stages.probing.probe.experiment import Experiment
from stages.probing.probe.perturbations import Shown
from stages.probing.task_files import Example
from stages.runtime.errors import UserError
from tests.support.models import write_bert
from tests.support.texts import real_sentences

CPU = torch.device("cpu"), torch.float32
SIZES = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
SIZES |= {"intermediate_size": 16, "max_position_embeddings": 130}
TEXT = [*real_sentences("en", 400), "< > / [ ]"]


def write_model(folder, kind, size):
    ids = {
        "bos_token_id": 0,
        "cls_token_id": 0,
        "pad_token_id": 1,
        "eos_token_id": 2,
        "sep_token_id": 2,
    }
    config = transformers.AutoConfig.for_model(kind, vocab_size=size, **SIZES, **ids)
    transformers.AutoModel.from_config(config).save_pretrained(folder)


def byte_level(folder):
    """As ModernBERT's, which ignores `add_prefix_space`."""
    names = {"cls": "<s>", "pad": "<pad>", "sep": "</s>", "unk": "<unk>", "mask": "<mask>"}
    core = Tokenizer(models.BPE())
    core.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    options = {"initial_alphabet": pre_tokenizers.ByteLevel.alphabet(), "show_progress": False}
    trainer = trainers.BpeTrainer(vocab_size=700, special_tokens=[*names.values()], **options)
    core.train_from_iterator(TEXT, trainer)
    core.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    special = {f"{role}_token": name for role, name in names.items()}
    transformers.PreTrainedTokenizerFast(tokenizer_object=core, **special).save_pretrained(folder)
    write_model(folder, "modernbert", 700)


def lone_sentencepiece(folder):
    options = {"vocab_size": 400, "character_coverage": 1, "minloglevel": 2}
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(TEXT), model_writer=(model := io.BytesIO()), **options
    )
    write_model(folder, "xlm-roberta", 402)
    (folder / "sentencepiece.bpe.model").write_bytes(model.getvalue())


@pytest.fixture(scope="module", params=[write_bert, byte_level, lone_sentencepiece])
def encoder(request, tmp_path_factory):
    request.param(folder := tmp_path_factory.mktemp("encoder"))
    return Encoder(folder, *CPU)


def test_ids_are_those_of_the_plain_sentence_and_the_targets_last_is_read(encoder):
    for sentence in [sentence for sentence in TEXT if 20 < len(sentence) < 90][:60]:
        words = tuple(sentence.split())
        ((ids, position),) = encoder.subwords.inputs([Shown(words, 1)], ["here"])
        plain = encoder.tokenizer(" ".join(words))
        assert list(ids) == plain["input_ids"]
        assert position == plain.char_to_token(len(" ".join(words[:2])) - 1)


def test_text_that_spells_a_special_token_stays_text(encoder):
    special = encoder.tokenizer.all_special_tokens
    ((ids, _),) = encoder.subwords.inputs([Shown(("a", *special, None), 0)], ["here"])
    assert not set(ids[1:-2]) & set(encoder.tokenizer.all_special_ids)
    assert ids[-2] == encoder.tokenizer.mask_token_id


def test_the_limit_is_the_longest_input_that_the_model_can_place(encoder):
    limit, kind = encoder.subwords.limit, encoder.model.config.model_type
    assert limit == {"bert": 400, "modernbert": 130, "xlm-roberta": 128}[kind]
    assert encoder.vectors([((7,) * limit, 0)]).isfinite().all()


def without(*names):
    return lambda folder: [(folder / name).unlink() for name in names]


def with_weights(change):
    def apply(folder):
        change(weights := load_file(folder / "model.safetensors"))
        save_file(weights, folder / "model.safetensors")

    return apply


def only_the_vocabulary(folder):
    pieces = [*json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]]
    without("tokenizer.json", "tokenizer_config.json")(folder)
    (folder / "vocab.txt").write_text("\n".join(pieces))


def another_tokenizer(folder):
    byte_level(folder / "other")
    for path in (folder / "other").glob("tokenizer*"):
        path.replace(folder / path.name)


QUERY = "bert.encoder.layer.0.attention.self.query.weight"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (without("tokenizer.json", "tokenizer_config.json"), "has no tokenizer"),
        (without("model.safetensors"), "missing, cut off or damaged"),
        (without("config.json"), "no config.json"),
        (only_the_vocabulary, "lowers all text"),
        (another_tokenizer, "another model's: it has 700 entries"),
        (with_weights(lambda weights: weights.pop(QUERY)), "lacks encoder.layer.0"),
        (with_weights(lambda weights: weights[QUERY].fill_(torch.nan)), "not numbers"),
    ],
)
def test_a_model_that_is_not_whole_is_refused(damage, message, tmp_path):
    damage(write_bert(tmp_path))
    with pytest.raises(UserError, match=message):
        Encoder(tmp_path, *CPU)


def test_a_language_model_without_its_tokenizer_is_refused(tmp_path):
    config = transformers.GPT2Config(n_embd=16, n_layer=1, n_head=2)
    transformers.GPT2Model(config).save_pretrained(tmp_path)
    with pytest.raises(UserError, match="tokenizer"):
        LanguageModel(tmp_path, *CPU)


def test_a_task_in_a_script_that_the_model_lacks_is_refused(tmp_path):
    task = {split: [Example(("किताब",), 0, "a", "a.tsv")] for split in ("train", "dev", "test")}
    with pytest.raises(UserError, match="does not know 3 of the task's 3 target words"):
        Experiment(task, Encoder(write_bert(tmp_path), *CPU), None, 0).clean  # noqa: B018
