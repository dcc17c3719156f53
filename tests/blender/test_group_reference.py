from scripts.pages.groups import PAGE, reference


def test_the_reference_of_groups_is_current_and_every_value_has_a_tooltip():
    written = PAGE.read_text(encoding="utf-8")
    assert written == reference(), "Run scripts/start.py pages/groups"
    assert "| . |" not in written
