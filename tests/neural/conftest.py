import pytest

from toolkit.systems.neural import speed


@pytest.fixture(scope="module", autouse=True)
def _a_machine_without_bfloat16():
    """So that scores can be held to five digits on any machine."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(speed, "native_precision", lambda: speed.FLOAT32)
        yield
