"""The two studies, and the stages of each in order."""

from typing import Literal

Study = Literal["cipher", "probing"]

STAGES: dict[Study, list[str]] = {
    "cipher": ["prepare", "annotate", "train", "decode", "classical", "inspect", "analyse"],
    "probing": ["prepare", "trees", "tasks", "probe", "contrasts"],
}
