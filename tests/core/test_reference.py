from scripts.write_reference import PAGE, reference


def test_the_parameter_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "Run scripts/write_reference.py"
