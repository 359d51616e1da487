"""`torch.compile` for the stock ways, whose time of compiling must not count against them."""

import torch
from torch import nn


def compile_all(*modules: nn.Module) -> None:
    for module in modules:
        module.compile(dynamic=True)


def end_warm_up() -> None:
    torch.compiler.set_stance("fail_on_recompile")
