"""Makes a loaded model as fast as the machine allows."""

from contextlib import AbstractContextManager
from importlib.util import find_spec
from typing import Any

FLOAT32, BFLOAT16 = "float32", "bfloat16"


def device() -> Any:
    """A GPU if there is one, and otherwise the CPU."""
    import torch

    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def native_precision() -> str:
    """bfloat16 where the device computes in it. Emulated, it is slower than float32."""
    if not find_spec("torch"):
        return FLOAT32
    import torch

    if device().type == "cuda":
        return BFLOAT16 if torch.cuda.is_bf16_supported(including_emulation=False) else FLOAT32
    has_it = device().type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return BFLOAT16 if has_it else FLOAT32


def prepared(model: Any, precision: str) -> Any:
    """The model on its device, ready to run inside `computing`."""
    import torch

    model = model.float().to(device()).eval()
    if precision == BFLOAT16:
        linear = [each for each in model.modules() if isinstance(each, torch.nn.Linear)]
        for layer in linear[:-1]:
            layer.to(torch.bfloat16)  # or autocast would convert its weights in each call
        _keep_exact(linear[-1])
    return model


def computing(precision: str) -> AbstractContextManager[Any]:
    """Only matrix products are in bfloat16. Sums along the layers, and their norms, stay exact."""
    import torch

    mixed: AbstractContextManager[Any] = torch.autocast(
        device().type, torch.bfloat16, enabled=precision == BFLOAT16
    )
    return mixed


def _keep_exact(layer: Any) -> None:
    """Logits in bfloat16 have three digits, and many pairs would tie."""
    forward = layer.forward

    def exactly(inputs: Any) -> Any:
        with computing(FLOAT32):
            return forward(inputs.float())

    layer.forward = exactly
