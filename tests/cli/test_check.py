from PIL import Image


def is_empty(path):
    return Image.open(path).getchannel("A").getextrema() == (0, 0)


def test_an_unbaked_shot_is_refused_until_it_is_fixed(command, shots, tmp_path):
    shot, saved = shots / "falling.blend", (shots / "falling.blend").read_bytes()
    error = command.fails("job", shot, "-o", "job.yaml")
    assert "Rigid bodies of 'Scene'" in error and "--fix" in error
    assert list(tmp_path.iterdir()) == []

    assert "ready for a farm" in command.succeeds("check", shot, "--fix", "baked.blend")
    assert "exists" in command.fails("check", shot, "--fix", "baked.blend")
    command.succeeds("render", shot, "--fix", "--frames", "1,30", "-o", "out")
    assert not is_empty(tmp_path / "out/0001.png") and is_empty(tmp_path / "out/0030.png")
    assert shot.read_bytes() == saved


def test_the_check_names_every_missing_file(command, project):
    for name in ("sky.png", "tone.wav"):
        (project.parent / "parts" / name).unlink()
    process = command.start("check", project)
    said = process.communicate()[0]
    assert process.returncode == 1
    assert "sky.png, which is missing" in said and "tone.wav, which is missing" in said
