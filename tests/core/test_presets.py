import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rushing_place.effects import all_effects
from rushing_place.effects.look import Look, Step
from rushing_place.effects.presets import load_look, save_look, shipped_looks
from rushing_place.errors import UserError

PRESET = (
    'format = 1\nname = "墨 ink"\n[[effect]]\ntype = "halftone"\ndensity = 60\nink = "#A01020"\n'
)


def test_a_preset_from_a_windows_editor_equals_a_clean_one(tmp_path):
    clean, windows = tmp_path / "clean.toml", tmp_path / "мой look.TOML"
    clean.write_bytes(PRESET.encode())
    windows.write_bytes(PRESET.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_look(windows) == load_look(clean)
    assert load_look(windows).steps[1] == Step.of("halftone", density=60, ink="#a01020")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PRESET.encode("utf-16"), "not UTF-8"),
        (b"format = ", "not valid TOML"),
        (b"", "format = 1"),
        (b"format = 2", "format 1, not 2"),
        (b"format = 1", r"no \[\[effect\]\]"),
        (b"format = 1\neffect = 3", r"as an \[\[effect\]\] table"),
        (b"format = 1\n[[effects]]", "Did you mean 'effect'"),
        (PRESET.replace("halftone", "haftone").encode(), "Did you mean 'halftone'"),
        (PRESET.replace("density", "densty").encode(), "Did you mean 'density'"),
        (PRESET.replace("60", "nan").encode(), "from 4 to 600"),
        (PRESET.replace("60", "true").encode(), "must be a number"),
        (PRESET.replace("#A01020", "red").encode(), "must be a colour"),
        (b"format = 1\n" + b'[[effect]]\ntype = "dither"\n' * 99, "at most 32"),
        (b"#" * 1_000_001, "larger than 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_preset_is_named_with_its_fault(tmp_path, content, message):
    path = tmp_path / "bad.toml"
    path.write_bytes(content)
    with pytest.raises(UserError, match=message) as caught:
        load_look(path)
    assert "bad.toml" in str(caught.value)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("density=3", "EFFECT.PARAM=VALUE"),
        ("dither.density=60", "has no dither"),
        ("halftone.angel=3", "Did you mean 'angle'"),
        ("halftone.density=1,5", "must be a number"),
        ("halftone.negative=maybe", "true or false"),
        ("halftone.anchor=moon", "one of screen"),
    ],
)
def test_a_bad_setting_says_what_is_allowed(setting, message):
    with pytest.raises(UserError, match=message):
        load_look("halftone").with_settings([setting])


def test_an_unknown_preset_suggests_the_nearest():
    with pytest.raises(UserError, match="Did you mean 'cross-hatch'"):
        load_look("crosshatch")


@settings(derandomize=True, max_examples=50, deadline=None)
@given(name=st.text(), density=st.floats(4, 600))
def test_any_name_and_value_survive_saving(tmp_path_factory, name, density):
    path = tmp_path_factory.mktemp("presets") / "saved.toml"
    look = Look.of(Step.of("halftone", density=density), name=name, description=name)
    save_look(look, path)
    assert load_look(path) == look


def test_shipped_presets_load_and_describe_themselves():
    assert next(iter(shipped_looks())) == "rushing-place"
    assert all(load_look(name).description for name in shipped_looks())


@pytest.mark.parametrize("effect", all_effects().values())
def test_declarations_are_complete(effect):
    parameters = effect.parameters.values()
    assert len({parameter.label for parameter in parameters}) == len(parameters)
    for parameter in parameters:
        assert parameter.tip
        assert parameter.checked(parameter.default) == parameter.default
        assert set(parameter.when) <= set(effect.parameters)


def test_a_saved_preset_carries_its_images_and_drops_those_that_it_no_longer_uses(tmp_path):
    folder = tmp_path / "presets"
    folder.mkdir()
    for content in (b"first", b"second"):
        (tmp_path / "marks.png").write_bytes(content)
        look = Look.of(Step.of("swatches", strip=str(tmp_path / "marks.png")))
        save_look(look, folder / "mine.toml")
    (tmp_path / "marks.png").unlink()
    moved = folder.rename(tmp_path / "elsewhere")
    [copy] = moved.glob("*.png")
    assert copy.read_bytes() == b"second"
    assert load_look(moved / "mine.toml").image_paths() == {"1.strip": str(copy)}
