"""fastText's language identification."""

from collections.abc import Callable
from pathlib import Path

import fasttext

from ..runtime.errors import UserError
from ..runtime.files import files_under


def identifier(folder: Path) -> Callable[[str], str]:
    models = [path for path in files_under(folder).values() if path.suffix in (".ftz", ".bin")]
    if len(models) != 1:
        raise UserError(f"{folder} must hold one fastText model, named *.ftz or *.bin")
    try:
        model = fasttext.load_model(str(models[0]))
    except ValueError as error:
        raise UserError(f"{models[0]} is not a fastText model: {error}") from None
    return lambda sentence: model.predict(sentence)[0][0].removeprefix("__label__")
