import re
from pathlib import Path

import pytest

import sigdesk


@pytest.mark.parametrize("view", ["cli", "gui"])
def test_a_view_never_reaches_through_the_desk_into_the_registry(desk, view):
    """The import contract cannot see this, since the stores are attributes of the desk."""
    stores = [
        name for name, value in vars(desk).items() if type(value).__module__.startswith("sigdesk.registry")
    ]
    reach = re.compile(rf"\b_?desk\.({'|'.join(stores)}|case_file)\b")
    sources = sorted((Path(sigdesk.__file__).parent / view).rglob("*.py"))
    assert "opinions" in stores
    assert sources
    assert [(file.name, found) for file in sources for found in reach.findall(file.read_text("utf-8"))] == []
