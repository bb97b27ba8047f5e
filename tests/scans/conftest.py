import pytest

import sigdesk


@pytest.fixture(scope="session")
def model(samples):
    return sigdesk.enroll(samples.signatures(6))


@pytest.fixture(scope="session")
def assert_same_finding(model):
    def check(signature, clean):
        found, expected = model.examine(signature), model.examine(clean)
        assert (found.verdict, found.reason) == (expected.verdict, "")
        assert found.log10_lr == pytest.approx(expected.log10_lr, abs=0.5)

    return check
