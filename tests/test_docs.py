import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parent.parent / "docs"


@pytest.mark.parametrize("page", ["extending.md", "python.md"])
def test_examples_run(page, capsys):
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)
    exec("\n".join(blocks), {"__name__": "example"})
    assert "95% interval" in capsys.readouterr().out
