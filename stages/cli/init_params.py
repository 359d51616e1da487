"""The params of a new workspace: a profile, with the user's text, treebanks and settings."""

import sys
from argparse import Namespace
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..fetch.check.settings import encoders, validate
from ..fetch.hub import locate_settings
from ..fetch.sources import refuse_enclosing
from ..params.data import Local
from ..params.probing import Tasks, language_of
from ..params.reading import Params
from ..params.whole import Settings
from ..prepare.corpus import FIRST_LINES, Corpus
from ..probing.layers import check_layer
from ..probing.tasks.sampling import soundest_task
from ..probing.trees.treebank import read_treebanks
from ..runtime.errors import UserError
from ..runtime.yaml_files import parse_yaml
from ..text.fields import NeedsField
from .profiles import profile_params


def _local(pairs: list[tuple[str, str]], workspace: Path) -> dict[str, dict[str, Any]]:
    sources: dict[str, dict[str, Any]] = {}
    for language, name in pairs:
        path = Path(name).expanduser().absolute()
        if not path.exists():
            raise UserError(f"{path} does not exist")
        refuse_enclosing(path, workspace)
        sources.setdefault(language, {"kind": "local", "paths": []})["paths"].append(str(path))
    return sources


def _read_start(corpus: Corpus) -> None:
    if not list(corpus.sentences(Counter(), FIRST_LINES)):
        raise UserError(f"{corpus.path} is empty")


def _needs_field(source: dict[str, Any]) -> bool:
    with suppress(UserError):
        try:
            for path in source["paths"]:
                _read_start(Corpus(Path(path)))
        except NeedsField:
            return True
    return False


def _take_corpora(values: dict[str, Any], arguments: Namespace, treebanks: dict[str, Any]) -> None:
    corpora = _local(arguments.corpus, arguments.folder)
    # A field is for the corpora that are records, if that can be told.
    for source in list(filter(_needs_field, corpora.values())) or corpora.values():
        source |= {"field": arguments.field} if arguments.field is not None else {}
    for source in corpora.values():
        source |= {"format": arguments.format} if arguments.format else {}
    data, tasks, game = values["data"], values["tasks"], values["probe"]["nine_players"]
    values["languages"], data["text"], data["evaluation_text"] = list(corpora), corpora, {}
    values["annotate"]["nametag"] = {}  # a user's own text goes to no third party unasked
    tasks["names"] = [name for name in tasks["names"] if language_of(name) in corpora | treebanks]
    game["tasks"] = [name for name in game["tasks"] if name in tasks["names"]]


def _use_treebank(values: dict[str, Any], language: str, given: list[str], fixed: bool) -> None:
    """A treebank that no task asks for gets one, unless the user has fixed the tasks."""
    trees, tasks = (
        read_treebanks(list(map(Path, given)), Counter()),
        Params(values).get("tasks", Tasks),
    )
    if language in map(language_of, tasks.names):
        return
    cure = f"Name one, as in --set 'tasks.names=[{language}-NOUN-Number]'"
    if fixed:
        raise UserError(f"the treebank of {language} would not be used: no task is in it. {cure}")
    if not (task := soundest_task(trees, tasks, values["seed"])):
        raise UserError(
            f"the treebank of {language} is too small for any of the study's tasks at "
            f"{tasks.in_words}. {cure}, and lower tasks.train, "
            "tasks.dev, tasks.test and tasks.rare_below."
        )
    values["tasks"]["names"].append(f"{language}-{task}")
    print(f"The treebank of {language} gets the task {language}-{task}.", file=sys.stderr)


def _leave_out_entities(values: dict[str, Any], settings: Settings) -> None:
    for language in set(settings.languages) - set(settings.annotate.nametag):
        source = settings.data.parsers[language]
        files = [*getattr(source, "paths", []), *getattr(source, "urls", [])]
        if any(name.endswith(".udpipe") for name in files) and not settings.annotate.leave_out:
            values["annotate"]["leave_out"] = ["entities"]
            print(f"UDPipe finds no entities in {language}, so they are left out.", file=sys.stderr)


def _check_layers(settings: Settings) -> None:
    """Where an encoder is out of reach now, the stage `check` does this."""
    for model in encoders(settings).values() if settings.probe.layer else []:
        try:
            folder = locate_settings(model)
        except UserError:
            continue
        if (folder / "config.json").is_file():
            check_layer(folder, settings.probe.layer)


def _take_settings(params: Params, given: list[tuple[str, str]]) -> None:
    """A model that is given another name loses the profile's revision, which is not its own."""
    for name, text in given:
        value = parse_yaml(text, f"the value of --set {name}")
        owner, _, last = name.rpartition(".")
        pin, renamed = f"{owner}.revision", last == "name" and value != params.raw(name, None)
        if renamed and params.raw(pin, None) and pin not in dict(given):
            params.put(pin, None)
        params.put(name, value)


def chosen_params(arguments: Namespace) -> dict[str, Any]:
    values = profile_params(arguments.profile)
    treebanks = _local(arguments.treebank, arguments.folder)
    values["data"]["treebanks"] = values["data"]["treebanks"] | treebanks
    if arguments.corpus:
        _take_corpora(values, arguments, treebanks)
    _take_settings(Params(values), arguments.set)
    settings = validate(Params(values))
    for language in dict(arguments.corpus):
        if isinstance(source := settings.data.text.get(language), Local):
            for path in source.paths:
                _read_start(Corpus.of(Path(path), source))
    fixed = any(name in ("tasks", "tasks.names") for name, _ in arguments.set)
    for language, treebank in treebanks.items():
        _use_treebank(values, language, treebank["paths"], fixed)
    _leave_out_entities(values, settings)
    _check_layers(validate(Params(values)))
    return values
