from sigdesk.validation.piles import outcomes


def test_outcomes_for_a_generated_writer_and_a_stranger(samples, samples_of):
    found = list(outcomes(samples.signatures(8), [], samples_of(2).signatures(4)))
    assert found.count(("genuine pairs grouped together", True)) == 28
    assert found.count(("a stranger's in the writer's main group", False)) == 4
    assert ("two groups found in a sound set", False) in found
    assert ("two groups found with 4 of a stranger's", True) in found
