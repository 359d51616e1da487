import pytest

from stages.params.reading import Params
from tests.support.workspaces import BIN, ROOT, refusal, succeed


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
    values = Params.load(tmp_path / "w").values
    assert (values["languages"], values["annotate"]["nametag"], values["cipher"]["noise"]) == (
        ["cs"],
        {},
        0.1,
    )
    assert {name[:2] for name in values["tasks"]["names"]} == {"cs"} and not values["data"][
        "evaluation_text"
    ]


@pytest.mark.parametrize(
    ("settings", "revision"),
    [
        (["model.name=google/byt5-small"], "68377bd"),
        (["model.name=google/byt5-base"], "None"),
        (["model.revision=own", "model.name=google/byt5-base"], "own"),
    ],
)
def test_another_model_does_not_get_the_profiles_revision(settings, revision, tmp_path):
    succeed("init", tmp_path / "w", "--profile", "thesis", "--set", *settings)
    assert str(Params.load(tmp_path / "w").raw("model.revision")).startswith(revision)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--profile", "huge"], "unknown profile 'huge'"),
        (["--corpus", "en=/dev/null"], "is empty"),
        (["--corpus", f"en={BIN}/python"], "not UTF-8 text"),
        (["--corpus", f"fr={ROOT}/README.md"], "missing param data.parsers.fr"),
        (["--set", "train.bach=2"], "unknown param train.bach"),
        (["--set", "seed.x=2"], "seed is not a mapping"),
        (["--set", "probe.layer=99"], "there is no layer 99 to probe: the model has 0 to 12"),
        (["--corpus", "en=/"], "holds the workspace"),
    ],
)
def test_a_refused_init_makes_nothing(options, message, tmp_path):
    assert message in refusal("init", tmp_path / "w", *options)
    assert not (tmp_path / "w").exists()


def test_init_leaves_a_folder_in_use_alone(tmp_path):
    (tmp_path / "mine").write_text("kept")
    assert "is in use" in refusal("init", tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]


def test_a_field_is_for_the_corpora_that_are_records(tmp_path):
    (tmp_path / "a.txt").write_text("One sentence.\n")
    (tmp_path / "b.csv").write_text('id,text\n1,"Ein Satz, nur einer."\n')
    options = "init", tmp_path / "w", "--corpus", f"en={tmp_path}/a.txt", f"de={tmp_path}/b.csv"
    assert "Name the field that has the text" in refusal(*options)
    succeed(*options, "--field", "text")
    sources = Params.load(tmp_path / "w").raw("data.text")
    assert {name: source.get("field") for name, source in sources.items()} == {
        "en": None,
        "de": "text",
    }


def test_a_treebank_gets_a_task_or_the_message_says_why_not(tmp_path):
    trees = [
        f"1\tv{at}\t_\tVERB\t_\tTense={('Past', 'Pres')[at % 2]}\t0\troot\t_\t_\n"
        "2\tit\t_\tPRON\t_\t_\t1\tobj\t_\t_\n3\t.\t_\tPUNCT\t_\t_\t1\tpunct\t_\t_\n\n"
        for at in range(60)
    ]
    (tmp_path / "a.txt").write_text("One sentence.\n")
    (tmp_path / "a.conllu").write_text("".join(trees))
    options = "--corpus", f"en={tmp_path}/a.txt", "--treebank", f"en={tmp_path}/a.conllu"
    options = "init", tmp_path / "w", *options, "--profile", "smoke"
    assert "would not be used" in refusal(*options, "--set", "tasks.names=[]")
    assert "too small" in refusal(*options, "--set", "tasks.train=900")
    succeed(*options)
    assert Params.load(tmp_path / "w").raw("tasks.names") == ["en-VERB-Tense"]


def test_a_layered_feature_can_be_a_task_and_udpipe_leaves_entities_out(tmp_path):
    parser = "data.parsers.cs={kind: local, paths: [czech.udpipe]}"
    succeed("init", tmp_path, "--set", 'tasks.names=["cs-NOUN-Number[psor]"]', parser)
    params = Params.load(tmp_path)
    assert params.raw("tasks.names") == ["cs-NOUN-Number[psor]"]
    assert params.raw("annotate.leave_out") == ["entities"]
