import io
import subprocess
import textwrap
import time

import pandas as pd
import psutil
import pytest

from stages.records.run import load
from stages.stats.error_rates import cer
from tests.support.texts import ATBASH
from tests.support.workspaces import (
    BIN,
    append,
    change_params,
    copy_of,
    refusal,
    sentences,
    succeed,
)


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


def test_a_closed_standard_input_is_one_message():
    command = ["sh", "-c", '"$0" encrypt --cipher enigma <&-', BIN / "cipherlens"]
    done = subprocess.run(command, text=True, capture_output=True)
    assert (done.returncode, done.stderr) == (
        1,
        "cipherlens: standard input is closed; name a file\n",
    )


def test_encrypt_streams_in_bounded_memory(tmp_path):
    lines = "attack at dawn and retreat at dusk\n" * 10**6 + ("a" * 99_999 + "\n") * 400
    (tmp_path / "a").write_text(lines)
    with (tmp_path / "b").open("w") as output:
        command = [
            BIN / "cipherlens",
            "encrypt",
            "--cipher",
            "caesar",
            "--key",
            "a",
            tmp_path / "a",
        ]
        process, peak = psutil.Popen(command, stdout=output), 0
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    assert peak < 200e6 and (tmp_path / "b").read_text() == lines


def test_commands_read_a_named_field_and_never_a_record():
    record = '{"id": 7, "text": "Attack at d\\u00e1wn"}'
    options = "encrypt", "--cipher", "vigenere", "--key", "key"
    assert succeed(*options, "--field", "text", stdin=record) == "kxrkgi er hygr\n"
    assert "`--field`" in refusal(*options, stdin=record)
    assert "`--field`" in refusal("annotate", "--language", "en", stdin=record)


def test_a_command_runs_the_code_of_the_workspace_that_it_is_in(tmp_path):
    succeed("init", workspace := tmp_path / "w", "--set", "cipher.enigma.display=AAA")
    append(workspace / "stages/ciphers.py", ATBASH)
    (workspace / "claims/a.txt").write_text("abc")
    assert succeed("encrypt", "--cipher", "atbash", "a.txt", cwd=workspace / "claims") == "zyx\n"
    assert (
        succeed("encrypt", "--cipher", "atbash", "--workspace", "w", stdin="z", cwd=tmp_path)
        == "a\n"
    )
    assert "unknown cipher" in refusal("encrypt", "--cipher", "atbash", stdin="a", cwd=tmp_path)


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
    assert cer(sentences(smoke, "en", "evaluation"), solved).mean() < 0.15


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
    for changes in ({"train": {"checkpoints": [0.5, 1]}}, {"cipher": {"noise": 0.1}}):
        change_params(workspace, changes)
        assert "main-enigma-en-39 is stale" in refusal(*options, stdin="abc", cwd=workspace)
    (workspace / "work/train/main-enigma-en-39").rename(workspace / "elsewhere")
    assert "are missing; `cipherlens run`" in refusal(*options, stdin="abc", cwd=workspace)
    (workspace / "work/prepare/en/train.parquet").unlink()
    said = refusal(*options, "--solver", "classical", stdin="abc", cwd=workspace)
    assert "The stage `prepare` makes it" in said


def test_ciphertext_in_capitals_and_groups_is_deciphered_or_refused(smoke):
    def grouped(text):
        return " ".join(textwrap.wrap(text.replace(" ", "").upper(), 5))

    options = "--language", "en", "--solver", "classical", "--workspace", smoke
    plain = sentences(smoke, "en", "evaluation")[0]
    enigma, vigenere = (
        succeed("encrypt", "--cipher", name, "--seed", 1, stdin=plain).strip()
        for name in ("enigma", "vigenere")
    )
    solved = succeed(
        "decipher", "--cipher", "enigma", *options, stdin=f"{enigma}\n{grouped(enigma)}"
    )
    first, second = solved.splitlines()
    assert first == second and cer([plain], [first]) < 0.1
    for text in (grouped(vigenere), vigenere.replace(" ", ""), "KXRKG IERHY GR"):
        said = refusal("decipher", "--cipher", "vigenere", *options, stdin=text)
        assert "line 1: the ciphertext is in groups or has no spaces" in said


def test_annotate_gives_the_stages_values_and_a_row_for_an_empty_line(smoke):
    lines = sentences(smoke, "cs", "evaluation", "original")
    table = pd.read_csv(
        io.StringIO(
            succeed("annotate", "--language", "cs", stdin="\n".join(["", *lines]), cwd=smoke)
        )
    )
    expected = load(smoke).properties.query("language == 'cs'").reset_index()
    assert table.shape == (25, 12) and table.length[0] == 0
    shared = ["pos_jsd", "pos_bigram_jsd", "tree_depth", "entities"]  # the stage cuts text at 200
    pd.testing.assert_frame_equal(
        table[1:].reset_index(drop=True)[shared], expected[shared], rtol=1e-4
    )
