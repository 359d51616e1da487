"""A real Stanza tagger of a few steps' training, laid out as Stanza's site serves one."""

import hashlib
import json

from stanza.models import tagger
from stanza.resources.common import DEFAULT_RESOURCES_VERSION


def stanza_files(language, conllu, folder, host):
    """By path, the content of each file."""
    (folder / "train.conllu").write_text(conllu)
    options = {
        "train_file": folder / "train.conllu",
        "eval_file": folder / "train.conllu",
        "save_dir": folder,
        "save_name": "pos.pt",
        "shorthand": f"{language}_tiny",
        "lang": language,
        "max_steps": 2,
        "eval_interval": 1,
        "batch_size": 8,
        "hidden_dim": 8,
        "char_hidden_dim": 8,
        "deep_biaff_hidden_dim": 8,
        "composite_deep_biaff_hidden_dim": 8,
    }
    tagger.main(["--no_pretrain", "--cpu", *(f"--{k}={v}" for k, v in options.items())])
    models = {
        "pos": (folder / "pos.pt").read_bytes(),
        "tokenize": b"split words need none",
    }
    listed = {name: {"tiny": {"md5": hashlib.md5(own).hexdigest()}} for name, own in models.items()}
    listed |= {"lang_name": language, "packages": {"default": dict.fromkeys(models, "tiny")}}
    resources = {"url": host + "/{lang}/{filename}", language: listed}
    return {f"/{language}/{name}/tiny.pt": own for name, own in models.items()} | {
        f"/resources_{DEFAULT_RESOURCES_VERSION}.json": json.dumps(resources).encode()
    }
