"""The thesis profile, shrunk, through every stage, with its sources served from loopback."""

import gzip
import json

import pytest
from ufal import udpipe

from claims.freshness import stale_stages
from stages.probing.tasks.vectors import trained
from stages.records.run import load
from stages.text.parsers import load_parser
from tests.support.models import write_bert, write_byt5
from tests.support.nametag import StandIn
from tests.support.stanza_site import stanza_files
from tests.support.texts import real_sentences
from tests.support.workspaces import ENVIRONMENT, ROOT, call, change_params, dvc, read_json, succeed


def conllu_of(sentences):
    blocks = []
    for doc in load_parser("cs", ROOT / "data/parsers/cs").pipe(sentences):
        rows = [
            (
                t.i + 1,
                t.text,
                t.text,
                t.pos_,
                "_",
                str(t.morph) or "_",
                0 if t.head == t else t.head.i + 1,
                t.dep_.lower(),
                "_",
                "_" if t.whitespace_ else "SpaceAfter=No",
            )
            for t in doc
        ]
        if len(list(doc.sents)) == 1:
            blocks.append("".join("\t".join(map(str, row)) + "\n" for row in rows) + "\n")
    return blocks


def train_udpipe(conllu):
    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText(conllu)
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    options = "epochs=1;dimension=16", "iterations=1", "iterations=1;hidden_layer=10"
    return udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), *options)


@pytest.mark.pipeline
def test_every_stage(serve, tmp_path, monkeypatch):
    czech = real_sentences("cs")
    trees = conllu_of([sentence for sentence in czech if 20 < len(sentence) < 90][:200])
    trained(czech[:300], 1).save_model(str(tmp_path / "vectors"))
    files = {
        "/news.2012.cs.shuffled.deduped.gz": gzip.compress("\n".join(czech[:2500]).encode()),
        "/news.2013.cs.shuffled.deduped.gz": gzip.compress("\n".join(czech[2000:4000]).encode()),
        "/czech.udpipe": train_udpipe("".join(trees[:40])),
        "/cs-ud-train.conllu": "".join(trees).encode(),
        "/cc.cs.300.bin.gz": gzip.compress((tmp_path / "vectors").read_bytes(), 0),
    }
    faults = [(503, b""), (200, b"cut", 99)]
    host = serve(lambda path, _: faults.pop() if faults else (200, files[path]))
    stanza_host = serve(lambda path, _: (200, tagger.pop(path)))  # each file can be had once
    tagger = stanza_files("cs", "".join(trees[:40]), tmp_path, stanza_host)
    monkeypatch.setitem(ENVIRONMENT, "STANZA_RESOURCES_URL", stanza_host)
    monkeypatch.setitem(ENVIRONMENT, "STANZA_RESOURCES_DIR", str(tmp_path / "stanza"))
    groups = "text", "evaluation_text", "parsers", "treebanks", "word_vectors"
    nametag = StandIn(["error", None, "cut", None, "invalid"], most_bytes=3000)
    bert = {"name": str(write_bert(tmp_path / "bert")), "revision": None}

    succeed("init", workspace := tmp_path / "w", "--profile", "thesis")
    change_params(
        workspace,
        {
            "languages": ["cs"],
            "data": {
                group: {"cs": {"urls": [host + path]}}
                for group, path in zip(groups, files, strict=True)
            },
            "prepare": {"evaluation": 24, "dev": 4, "train": 16},
            "annotate": {"nametag": {"cs": {"url": serve(nametag)}}},
            "model": {"name": str(write_byt5(tmp_path / "byt5"))},
            "train": {"batch": 8, "examples": {"epochs": 2}, "checkpoints": [0.5, 1]},
            "evaluation": {"draws": 2},
            "analyse": {"resamples": 20, "folds": 2, "trees": 3},
            "tasks": {
                "names": ["cs-NOUN-Number"],
                "train": 12,
                "dev": 4,
                "test": 4,
                "rare_below": 5,
            },
            "probe": {
                "encoders": {"mbert": bert, "xlmr": bert},
                "classifier": {"seeds": 2, "most_epochs": 2},
                "nine_players": {"encoders": ["xlmr"], "tasks": ["cs-NOUN-Number"]},
            },
            "contrasts": {"resamples": 20},
        },
    )
    done = call("run", workspace, "--strict")  # a model of random weights learns nothing
    assert done.returncode == 1 and "not reproduced: vigenere-cer-drop" in done.stderr, done.stderr
    assert "Of 22 published claims: " in done.stdout

    assert not tagger and "tagger" in set(load(workspace).accuracies.model)
    assert not faults and not nametag.faults and nametag.refused
    properties = load(workspace).properties
    assert (
        properties.shape == (24, 2 + 12)
        and properties.notna().all(axis=None)
        and properties.entities.min() > 0
    )
    assert read_json(workspace / "results/prepare.json")["cs"]["kept"] == {
        "evaluation": 24,
        "dev": 4,
        "train": 16,
    }
    assert read_json(workspace / "results/trees.json")["cs"]["labels"] == "gold"
    assert list(read_json(workspace / "results/contrasts.json")["games"]["9"]["values"]) == ["xlmr"]
    assert len(read_json(workspace / "data/receipts/text-cs.json")["sha256"]) == 64
    claims = {
        claim["id"]: claim for claim in read_json(workspace / "results/claims.json")["claims"]
    }
    assert claims["enigma-not-learned"]["verdict"] == "reproduced"
    assert claims["czech-learns-later"]["verdict"] == "inconclusive"
    assert (workspace / "report/out/report.html").exists()

    write_bert(tmp_path / "bert", seed=1)
    assert stale_stages(workspace) == {"probe": f"the model in {tmp_path / 'bert'} changed"}
    succeed("-m", "stages.fetch", program="python", cwd=workspace)
    assert "probe" in json.loads(dvc(workspace, "status", "--json"))
