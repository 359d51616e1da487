"""Stanza as the tagger. The fetch downloads its models, so that no stage needs the network."""

from ...runtime.errors import UserError

_PROCESSORS = "tokenize,pos"


def download_stanza(language: str) -> None:
    """Into Stanza's own cache. It asks for nothing that the cache holds whole."""
    import stanza

    try:
        stanza.download(language, processors=_PROCESSORS, download_json=False, verbose=False)
    except Exception as error:  # its downloader passes on the errors of two HTTP libraries
        raise UserError(
            f"cannot get Stanza's {language} model: {error}. Check the network, or set "
            "trees.tagger to spacy."
        ) from None


def tag_with_stanza(language: str, sentences: list[list[str]], gpu: bool) -> list[list[str]]:
    """Features for words that are already split. With `gpu` it takes a GPU if there is one."""
    import stanza

    try:
        tagger = stanza.Pipeline(
            language,
            processors=_PROCESSORS,
            tokenize_pretokenized=True,
            download_method=None,
            use_gpu=gpu,
            verbose=False,
        )
    except Exception as error:  # each of its files fails in a way of its own
        raise UserError(
            f"Stanza's {language} model cannot be loaded: {error}. `cipherlens run` fetches it."
        ) from None
    return [[word.feats or "" for word in part.words] for part in tagger(sentences).sentences]
