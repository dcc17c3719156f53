import shutil
from fractions import Fraction

import av
import numpy as np
from PIL import Image

from rushing_place.effects.presets import shipped_looks

RED, WHITE = (255, 0, 0), (255, 255, 255)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def pixels(path):
    return np.asarray(Image.open(path))


def colours(path):
    return {colour for _, colour in Image.open(path).getcolors(1 << 24)}


def test_a_windows_preset_and_set_give_exactly_the_chosen_colours(command, shots, tmp_path):
    preset = shipped_looks()["one-bit"].read_text("utf-8")
    (tmp_path / "мой вид.toml").write_text(preset, "utf-8-sig", newline="\r\n")
    look = [
        "--look",
        "мой вид.toml",
        "--set",
        "dither.ink=#ff0000",
        "--set",
        "dither.paper=#ffffff",
    ]
    command.succeeds("render", shots / "plain.blend", *look, "--frames", "1,12", "-o", "out")
    assert names(tmp_path / "out") == ["0001.png", "0012.png"]
    assert pixels(tmp_path / "out/0001.png").shape == (32, 48, 3)
    assert colours(tmp_path / "out/0001.png") == {RED, WHITE}


def test_a_shots_own_output_settings_and_odd_paths_change_nothing(command, shots, tmp_path):
    shot = tmp_path / "駅 {take} #1.blend"
    shutil.copy(shots / "awkward.blend", shot)
    scratch = tmp_path / "tmp {x} #"
    scratch.mkdir()
    out = "a:b [red] {scene_name} ## %d/é"

    said = command.succeeds("render", f"/{shot}", "--video", "-o", out, TMPDIR=scratch)

    video = tmp_path / out / f"{shot.stem}.mp4"
    assert names(tmp_path / out) == ["0001.png", "0002.png", "0003.png", video.name]
    assert names(tmp_path) == sorted([out.split("/")[0], scratch.name, shot.name, "own"])
    assert names(tmp_path / "own") == [f"own000{number}.exr" for number in (1, 2, 3)]
    assert names(scratch) == []
    assert shot.read_bytes() == (shots / "awkward.blend").read_bytes()
    assert "multilayer EXR, and the frames are PNG" in said
    first, last = pixels(tmp_path / out / "0001.png"), pixels(tmp_path / out / "0003.png")
    assert first.shape == (27, 49, 4)
    assert (first[13, 24, 3], first[0, 0, 3]) == (255, 0)
    assert last[..., 3].max() == 0
    with av.open(str(video)) as file:
        assert file.streams.video[0].frames == 3
        assert file.streams.video[0].average_rate == Fraction(30000, 1001)


def test_scene_camera_and_size_can_be_chosen(command, shots, tmp_path):
    chosen = ["--scene", "Närbild", "--camera", "Away", "--size", "50%", "--frames", "1-2"]
    command.succeeds("render", shots / "two_scenes.blend", *chosen, "-o", ".")
    picture = pixels(tmp_path / "0001.png")
    assert picture.shape == (16, 10, 4)
    assert picture[..., 3].max() == 0
    assert pixels(tmp_path / "0002.png")[..., 3].max() == 255


def test_scripts_run_only_when_allowed(command, shots, tmp_path):
    render = ["render", shots / "scripted.blend", "--frames", "1", "-o", "out"]
    error = command.fails(*render)
    assert "'lift(frame)' on 'Cube'" in error and "--allow-scripts" in error
    assert names(tmp_path) == ["out"] and names(tmp_path / "out") == []

    command.succeeds(*render, "--allow-scripts")
    assert (tmp_path / "script-ran").exists()
    assert pixels(tmp_path / "out/0001.png")[..., 3].max() == 0


def test_drivers_that_need_no_scripts_just_work(command, shots, tmp_path):
    command.succeeds("render", shots / "safe_driver.blend", "--frames", "1", "-o", ".")
    assert pixels(tmp_path / "0001.png")[..., 3].max() == 0


def test_demo_numbers_its_takes_end_to_end_and_resumes(command, profile, tmp_path):
    tiny = ["demo", "kitchen", "--size", "64x36", "--frames"]
    command.succeeds(*tiny, "60")
    before = (tmp_path / "out/kitchen/0060.png").stat().st_mtime_ns
    (tmp_path / "out/kitchen/kitchen.blend").write_text("edited")
    command.succeeds(*tiny, "60-61")
    assert (tmp_path / "out/kitchen/0060.png").stat().st_mtime_ns == before
    # The first take is a watercolour with bare corners. The second is printed to its edge.
    washed, printed = (pixels(tmp_path / f"out/kitchen/00{n}.png")[0, 0, :3] for n in (60, 61))
    assert washed.min() > 220 > 170 > printed.min()
    assert "from 1 to 120" in command.fails(*tiny, "121")
    assert [path.read_text() for path in tmp_path.glob("out/*/earlier/*/*.blend")] == ["edited"]


def test_demo_writes_a_shot_whose_own_look_can_be_changed(command, profile, tmp_path):
    tiny = ["--size", "64x36", "--samples", "1", "--engine", "cycles", "--frames", "1"]
    command.succeeds("demo", *tiny)
    assert names(tmp_path / "out/station") == ["0001.png", "station.blend", "station.mp4"]
    assert len(colours(tmp_path / "out/station/0001.png")) == 2

    change = ["--set", "dither.ink=#ff0000", "--frames", "1"]
    command.succeeds("render", "out/station/station.blend", *change, "-o", "red")
    assert pixels(tmp_path / "red/0001.png").shape == (36, 64, 3)
    assert RED in colours(tmp_path / "red/0001.png")
