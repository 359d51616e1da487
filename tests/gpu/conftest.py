import pytest
import torch


@pytest.fixture(autouse=True, scope="package")
def gpu():
    if not torch.cuda.is_available():
        pytest.skip("needs a GPU: see scripts/check-gpu")
