import io
import subprocess

import pandas as pd
import pytest

from stages.records import sentences as prepared
from stages import params
from stages.stats.error_rates import cer

from .workspaces import BIN, ROOT, copy_of, refusal, succeed


def test_encrypt_gives_a_line_for_each_line(tmp_path):
    (tmp_path / "a").write_bytes(
        "\ufeffAttack at DAWN!\r\n\r\n1984\r\nattack\u00a0at  dawn".encode()
    )
    assert (
        succeed("encrypt", "--cipher", "vigenere", "--key", "key", tmp_path / "a")
        == "kxrkgi er hygr\n\n\nkxrkgi er hygr\n"
    )
    assert (
        succeed("encrypt", "--cipher", "enigma", stdin="attack at dawn", cwd=tmp_path)
        == "gsjhnpdeycyiql\n"
    )


def test_a_seed_fixes_keys_and_noise():
    outputs = [
        succeed("encrypt", "--cipher", "vigenere", "--noise", 0.3, "--seed", seed, stdin="a" * 50)
        for seed in (1, 1, 2)
    ]
    assert outputs[0] == outputs[1] != outputs[2]


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["--cipher", "vigenere", "--key", "1"], "a", "bad key '1'"),
        (["--cipher", "rot13"], "a", "unknown cipher"),
        (["--cipher", "enigma", "--noise", "2"], "a", "--noise must be between 0 and 1"),
        (["--cipher", "enigma"], "", "standard input is empty"),
        (["--cipher", "enigma"], "fine\nПривет", "line 2: the text is in Cyrillic script"),
        (["--cipher", "enigma", "nowhere.txt"], "", "nowhere.txt: No such file"),
    ],
)
def test_encrypt_refusals(arguments, stdin, message):
    assert message in refusal("encrypt", *arguments, stdin=stdin)


def test_a_full_disk_is_one_message():
    done = subprocess.run(
        ["sh", "-c", '"$0" encrypt --cipher enigma >/dev/full', BIN / "cipherlens"],
        input="a",
        text=True,
        capture_output=True,
    )
    assert (
        done.returncode == 1
        and done.stderr == "cipherlens: No space left on device. Free some space and run again.\n"
    )


def test_decipher_with_both_solvers(smoke):
    rows = pd.read_parquet(smoke / "work/decode/main-vigenere-en-39.parquet").query(
        "checkpoint == 3 and draw == 0"
    )
    options = "decipher", "--cipher", "vigenere", "--language", "en", "--workspace", smoke
    lines = "\n" + "\n".join(rows.ciphertext) + "\n\n"
    assert succeed(*options, stdin=lines).split("\n") == ["", *rows.output, "", ""]
    solved = succeed(*options, "--solver", "classical", stdin=lines).split("\n")[1:-2]
    assert cer(prepared.sentences("en", "evaluation", workspace=smoke), solved).mean() < 0.15


def test_decipher_refusals(smoke, tmp_path):
    options = "decipher", "--cipher", "enigma", "--language", "en"
    assert "is not a workspace" in refusal(*options, stdin="abc", cwd=tmp_path)
    assert "line 2: 201 characters, and the solver takes 200" in refusal(
        *options, stdin="a\n" + "a" * 201, cwd=smoke
    )
    assert "line 1: '4' cannot be ciphertext" in refusal(*options, stdin="ab4c", cwd=smoke)
    assert "trains no model for enigma in fr" in refusal(
        *options[:-1], "fr", stdin="abc", cwd=smoke
    )
    workspace = copy_of(smoke, tmp_path)
    (workspace / "work/train/main-enigma-en-39").rename(workspace / "elsewhere")
    assert "checkpoint-3 is missing" in refusal(*options, stdin="abc", cwd=workspace)


def test_annotate_gives_the_stages_values_and_a_row_for_an_empty_line(smoke):
    lines = prepared.sentences("cs", "evaluation", "original", smoke)
    table = pd.read_csv(
        io.StringIO(
            succeed("annotate", "--language", "cs", stdin="\n".join(["", *lines]), cwd=smoke)
        )
    )
    expected = pd.read_parquet(smoke / "work/annotate/cs.parquet")
    assert table.shape == (25, 12) and table.length[0] == 0
    shared = ["pos_jsd", "pos_bigram_jsd", "tree_depth", "entities"]  # the stage cuts text at 200
    pd.testing.assert_frame_equal(
        table[1:].reset_index(drop=True)[shared], expected[shared], rtol=1e-4
    )


def test_init_with_a_corpus_keeps_one_language_and_sends_no_text_away(tmp_path):
    (tmp_path / "text").write_text("Věta.\n")
    succeed(
        "init",
        tmp_path / "w",
        "--profile",
        "thesis",
        "--corpus",
        f"cs={tmp_path}/text",
        "--set",
        "cipher.noise=0.1",
    )
    values = params.read(tmp_path / "w/params.yaml")
    assert (values["languages"], values["annotate"]["nametag"], values["cipher"]["noise"]) == (
        ["cs"],
        {},
        0.1,
    )
    assert {name[:2] for name in values["tasks"]["names"]} == {"cs"} and not values["data"][
        "evaluation_text"
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--profile", "huge"], "unknown profile 'huge'"),
        (["--corpus", "en=/dev/null"], "is empty"),
        (["--corpus", f"en={BIN}/python"], "not UTF-8 text"),
        (["--corpus", f"fr={ROOT}/README.md"], "missing param data.parsers.fr"),
        (["--set", "train.bach=2"], "unknown param train.bach"),
        (["--set", "seed.x=2"], "seed is not a mapping"),
    ],
)
def test_a_refused_init_makes_nothing(options, message, tmp_path):
    assert message in refusal("init", tmp_path / "w", *options)
    assert not (tmp_path / "w").exists()


def test_init_leaves_a_folder_in_use_alone(tmp_path):
    (tmp_path / "mine").write_text("kept")
    assert "is in use" in refusal("init", tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]
