"""Colour, light, haze and numbers from other renderers' files, and from plain footage."""

from functools import partial
from pathlib import Path

import numpy as np
import OpenImageIO as oiio
import pytest
from footage_files import rgb

from rushing_place.backends.cpu import Stylizer
from rushing_place.cli.footage.colour import linear_light
from rushing_place.cli.footage.deriving import Deriver
from rushing_place.cli.footage.frames import Frame
from rushing_place.cli.footage.image_reading import read_image
from rushing_place.cli.footage.pipeline import Pipeline
from rushing_place.cli.footage.plan import Job
from rushing_place.cli.progress import progress_bar
from rushing_place.cli.stylizing import AdaptedLook
from rushing_place.effects.effect import Effect
from rushing_place.effects.look import Look, Step
from rushing_place.pixel import rgba, vector

COLOUR, LIGHT = np.array([0.8, 0.4, 0.2]), np.array([0.5, 0.6, 0.7])


def write_exr(path, layers):
    """Sixteen pixels square, with the same values in each."""
    names = [
        f"{layer}.{letter}".lstrip(".")
        for layer, values in layers.items()
        for letter in "RGBA"[: len(values)]
    ]
    header = oiio.ImageSpec(16, 16, len(names), oiio.FLOAT)
    header.channelnames = names
    file = oiio.ImageOutput.create("exr")
    file.open(str(path), header)
    file.write_image(np.tile(np.concatenate([*layers.values()]), (16, 16, 1)).astype(np.float32))
    file.close()
    return path


def derived(path, *names):
    inputs = Deriver(names).completed(read_image(path, names, {}))
    return [inputs[name][8, 8] for name in names]


@pytest.mark.parametrize(
    ("albedo", "direct", "indirect"),
    [
        pytest.param("diffuse_albedo", "diffuse_direct", "diffuse_indirect", id="Arnold"),
        pytest.param("VRayDiffuseFilter", "VRayLighting", "VRayGlobalIllumination", id="V-Ray"),
        pytest.param("DiffuseFilter", "DiffuseLighting", "GI", id="Redshift"),
        pytest.param("albedo", "directDiffuse", "indirectDiffuse", id="RenderMan"),
        pytest.param("basecolor", "directdiffuse", "indirectdiffuse", id="Karma"),
    ],
)
def test_light_is_freed_of_colour_and_highlights(tmp_path, capfd, albedo, direct, indirect):
    lit = COLOUR * LIGHT
    layers = {"": lit + 0.3, albedo: COLOUR, direct: lit * 0.75, indirect: lit * 0.25}
    colour, light = derived(write_exr(tmp_path / "a.exr", layers), "surface_colour", "light")
    assert colour == pytest.approx(COLOUR) and light == pytest.approx(LIGHT, abs=0.02)
    assert "Note" not in "".join(capfd.readouterr())


def test_blenders_older_names_are_known(tmp_path):
    layers = {"Combined": COLOUR * LIGHT, "DiffCol": COLOUR, "DiffDir": LIGHT - 0.1}
    layers = {f"View.{name}": each for name, each in (layers | {"DiffInd": [0.1] * 3}).items()}
    [light] = derived(write_exr(tmp_path / "a.exr", layers), "light")
    assert light == pytest.approx(LIGHT, abs=1e-4)


def test_another_renderers_cryptomatte_and_volume(tmp_path):
    layers = {"": [0.8] * 3, "volume": [0.2] * 3, "crypto_object00": [-3e20, 0.7, 5e-12, 0.3]}
    layers["crypto_material00"] = [5e-12, 1, 0, 0]
    path = write_exr(tmp_path / "a.exr", layers)
    objects, materials, haze = derived(path, "object_id", "material_id", "haze")
    assert 0 < objects[0] < 1 and objects[0] != objects[2] == materials[0]
    assert (objects[1], materials[1], haze[0]) == pytest.approx((0.7, 1, 0.25))


@pytest.mark.parametrize("kind", ["Object", "Asset"])
def test_either_cryptomatte_tells_a_black_surface_from_the_sky(tmp_path, kind):
    layers = {"Combined": LIGHT, "DiffCol": [0] * 3, f"Crypto{kind}00": [5e-12, 1, 0, 0]}
    layers = {f"View.{name}": each for name, each in layers.items()}
    [colour] = derived(write_exr(tmp_path / "a.exr", layers), "surface_colour")
    assert colour == pytest.approx(0)


def test_plain_footage_gets_an_estimate_and_one_note(capfd):
    picture = np.empty((32, 64, 3), np.uint8)
    picture[:, :32], picture[:, 32:] = (200, 120, 80), (100, 58, 37)  # one paint, partly in shade
    deriver = Deriver(["surface_colour", "light", "haze"])
    for _ in range(2):
        found = deriver.completed(Frame({"image": picture}))
    colour, light = found["surface_colour"], found["light"]
    assert colour * light == pytest.approx(linear_light(picture), abs=1e-3)
    assert light[0, 0, 0] > 3 * light[0, -1, 0] and colour[0, 0, 0] < 1.5 * colour[0, -1, 0]
    assert "haze" not in found and "".join(capfd.readouterr()).count("estimate") == 1


def test_a_frame_is_numbered_by_its_name_or_else_its_position():
    stills = Job([Path("shot.0101.png"), Path("last.png")], False, [])
    assert [stills.frame_number(index) for index in (0, 1)] == [101, 2]
    assert Job([Path("take7.mp4")], True, []).frame_number(4) == 5


class Probe(Effect):
    """Shows three inputs as its three channels."""

    def picture(self, frame):
        return rgba(vector(frame.surface_colour.x, frame.light.z, frame.frame_number / 100), 1)


def test_an_effect_on_footage_is_given_what_it_reads(tmp_path):
    source = write_exr(tmp_path / "a.0040.exr", {"": COLOUR * LIGHT, "albedo": COLOUR})
    look = Look.of(Step(Probe, Probe.defaults()))
    read = partial(read_image, wanted=look.frame_inputs(), layer_names={})
    with progress_bar("Stylising") as bar:
        job = Job([source], False, [tmp_path / "a.png"])
        Pipeline(read, AdaptedLook(look, Stylizer), None).run(job, bar)
    assert rgb(tmp_path / "a.png")[8, 8] / 255 == pytest.approx((0.8, 0.7, 0.4), abs=0.02)


def test_what_a_cut_out_has_erased_is_not_drawn():
    rows, columns = np.indices((128, 128))
    kept = (np.hypot(rows - 64, columns - 64) < 30)[..., None]
    stripes = np.repeat((columns // 9 % 2 * 200)[..., None], 3, axis=2)
    draw = AdaptedLook(Look.of(Step.of("outline", colours=1, width=8)), Stylizer)
    masked, clean = (
        draw(Frame({"image": np.dstack([np.where(kept, 180, behind), kept * 255]).astype("u1")}))
        for behind in (stripes, stripes * 0)
    )
    assert np.array_equal(masked, clean) and not masked[:20, :, 3].any()
