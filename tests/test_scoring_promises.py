import pytest
from support import edited, solution


@pytest.mark.parametrize("phase", [1, 2, 3])
def test_reference_scores_100_and_stubs_0(grade, reference, phase):
    assert grade(reference.solution(phase), phase).score == 100
    assert grade(reference.stubs(phase), phase).score == 0
    assert grade(reference.stubs(phase, earlier_filled=True), phase).score == 0


def test_phase_3_needs_only_blackjack_py(grade):
    assert grade({"blackjack.py": solution(3)["blackjack.py"]}, 3).score == 100


def test_a_known_mistake_is_named(grade):
    result = grade(edited(solution(3), "< 17", "<= 17"), 3)
    assert 60 <= result.score < 100
    assert [diagnosis.says for diagnosis in result.diagnoses] == ["Your dealer draws on 17."]
