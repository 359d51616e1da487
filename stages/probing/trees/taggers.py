"""Parsing a corpus into trees, and tagging a treebank's words for the skyline."""

from collections.abc import Iterator
from pathlib import Path

from ...text.parsers import load_parser
from .treebank import Tree

# The English and German spaCy models do not use UD's names. These are the ones that the study
# asks about; others keep their own. German's nk covers both det and amod.
_RELATIONS = {"dobj": "obj", "oa": "obj", "sb": "nsubj", "nsubjpass": "nsubj", "ag": "nmod"}
_RELATIONS |= {"poss": "nmod", "cj": "conj", "cd": "cc"}
_NOUN_KERNEL = {"DET": "det", "ADJ": "amod", "NUM": "nummod"}


def ud_relation(relation: str, upos: str) -> str:
    if relation == "nk":
        return _NOUN_KERNEL.get(upos, relation)
    return _RELATIONS.get(relation, relation.lower())


def parse(language: str, folder: Path, sentences: dict[int, str], origin: str) -> Iterator[Tree]:
    """`sentences` are by their rows in `origin`."""
    without = ["ner", "lemmatizer", "trainable_lemmatizer"]
    parser = load_parser(language, folder, without)
    docs = parser.pipe((" ".join(text.split()) for text in sentences.values()), batch_size=128)
    for row, doc in zip(sentences, docs, strict=True):
        yield Tree(
            f"{origin}, row {row}",
            [token.text for token in doc],
            [token.pos_ for token in doc],
            [str(token.morph) for token in doc],
            [-1 if token.head.i == token.i else token.head.i for token in doc],
            [ud_relation(token.dep_, token.pos_) for token in doc],
        )


def tag_with_spacy(language: str, folder: Path, sentences: list[list[str]]) -> list[list[str]]:
    """Features for words that are already split."""
    from spacy.tokens import Doc

    parser = load_parser(language, folder, ["ner"])
    docs = (Doc(parser.vocab, [word or "_" for word in words]) for words in sentences)
    return [[str(token.morph) for token in doc] for doc in parser.pipe(docs, batch_size=128)]
