"""A sentence's words as the ids that the tokenizer gives the plain sentence."""

from collections.abc import Sequence
from typing import Any, Literal

from ...runtime.errors import UserError
from .perturbations import Shown

Input = tuple[tuple[int, ...], int]  # token ids, and the position that is read
Word = tuple[str | None, bool]  # None is the mask; and whether the word opens its sentence

_BEFORE = "a"  # many tokenizers spell a word differently after a space, so it is encoded after this


class Subwords:
    """Each word is encoded once, however many sentences and perturbations show it."""

    def __init__(self, tokenizer: Any, limit: int, subword: Literal["first", "last"]) -> None:
        self.tokenizer, self.limit, self.subword = tokenizer, limit, subword
        (bare,), framed = self._encode([_BEFORE]), tokenizer(_BEFORE)["input_ids"]
        start = next(at for at in range(len(framed)) if framed[at : at + len(bare)] == bare)
        self.before, self.opening, self.closing = bare, framed[:start], framed[start + len(bare) :]
        self.special = set(tokenizer.all_special_ids)
        self.blank = tokenizer.unk_token_id
        self.blank = tokenizer.pad_token_id if self.blank is None else self.blank
        self._pieces: dict[Word, list[int]] = {
            (None, first): [tokenizer.mask_token_id] for first in (False, True)
        }
        self._odd: set[str | None] = {None}  # words that the plain sentence encodes otherwise

    def _encode(self, texts: list[str]) -> list[list[int]]:
        options = {"add_special_tokens": False, "split_special_tokens": True}
        return self.tokenizer(texts, **options)["input_ids"] if texts else []

    def _as_text(self, token: int, word: str) -> list[int]:
        """SentencePiece finds "<s>" in a word even when told not to. It is spelled out instead."""
        if token not in self.special or self.tokenizer.convert_ids_to_tokens(token) not in word:
            return [token]
        return self.tokenizer.convert_tokens_to_ids(
            list(self.tokenizer.convert_ids_to_tokens(token))
        )

    def _learn(self, words: list[Any]) -> None:
        found = self._encode([word if first else f"{_BEFORE} {word}" for word, first in words])
        for (word, first), ids in zip(words, found, strict=True):
            ids = ids if first else ids[len(self.before) :]
            spelled = [piece for token in ids for piece in self._as_text(token, word)]
            if not ids or spelled != ids or word.split() != [word]:
                self._odd.add(word)
            # A word that maps to nothing, such as a control character, keeps its place.
            self._pieces[word, first] = spelled or [self.blank]

    def _of(self, shown: Shown) -> list[list[int]]:
        return [self._pieces[word, at == 0] for at, word in enumerate(shown.words)]

    def _hold_against_plain(self, sentences: Sequence[Shown], origins: Sequence[str]) -> None:
        plain = {
            " ".join(map(str, shown.words)): (shown, origin)
            for shown, origin in zip(sentences, origins, strict=True)
            if self._odd.isdisjoint(shown.words)
        }
        for (shown, origin), ids in zip(plain.values(), self._encode(list(plain)), strict=True):
            if [token for word in self._of(shown) for token in word] != ids:
                raise UserError(
                    f"{origin}: this tokenizer's subwords run across words, so that no subword is "
                    "the target's own"
                )

    def inputs(self, sentences: Sequence[Shown], origins: Sequence[str]) -> list[Input]:
        words = {(word, at == 0) for shown in sentences for at, word in enumerate(shown.words)}
        self._learn(list(words - self._pieces.keys()))
        self._hold_against_plain(sentences, origins)
        inputs = []
        for shown, origin in zip(sentences, origins, strict=True):
            pieces = self._of(shown)
            ids = (*self.opening, *(token for word in pieces for token in word), *self.closing)
            if len(ids) > self.limit:
                raise UserError(f"{origin}: {len(ids)} subwords, and the model takes {self.limit}")
            first = len(self.opening) + sum(map(len, pieces[: shown.target]))
            inputs.append((ids, first + (len(pieces[shown.target]) - 1) * (self.subword == "last")))
        return inputs

    def refuse_unknown_targets(self, inputs: Sequence[Input], origin: str) -> None:
        unknown = sum(ids[position] == self.blank for ids, position in inputs)
        if 2 * unknown > len(inputs):
            raise UserError(
                f"{origin}: the model's tokenizer does not know {unknown} of the task's "
                f"{len(inputs)} target words. Use a model that covers their script."
            )
