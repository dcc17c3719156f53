"""The tree's geometry, against curves whose shape is known."""

import bpy
import numpy as np
import pytest
from trees import attribute, cards, changed, evaluated, on_lines, planted, warnings, wood

RING, RINGS = 12, 5  # of the tube
T = np.linspace(0, 1, 1500)
CURVES = {
    "s-bend": np.c_[1.2 * np.sin(T * 2 * np.pi), 0 * T, 8 * T],
    "helix": np.c_[1.5 * np.cos(T * 4 * np.pi), 1.5 * np.sin(T * 4 * np.pi), 6 * T],
}
UPRIGHT = [(0, 0, 0), (0, 0, 8)]


def nearest(line, places):
    """The distance to the line, how far along it that is from 0 to 1, and the tangent there."""
    gaps = np.linalg.norm(places[:, None] - line, axis=2)
    at, steps = gaps.argmin(axis=1), np.gradient(line, axis=0)
    lengths = np.linalg.norm(steps, axis=1)
    return gaps.min(axis=1), (lengths.cumsum() / lengths.sum())[at], unit(steps[at])


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


@pytest.mark.parametrize("name", CURVES)
def test_segments_meet_taper_and_shorten(name):
    line = CURVES[name]
    rings = wood(on_lines(line, max_scale=0.5, scale_range=0.6)).reshape(-1, RINGS, RING, 3)
    # The tube's rings run from its top down.
    feet, heads = rings[:, -1], rings[:, 0]
    assert np.abs(heads[:-1] - feet[1:]).max() < 1e-4
    assert feet[0].mean(axis=0) == pytest.approx(line[0], abs=1e-3)
    assert heads[-1].mean(axis=0) == pytest.approx(line[-1], abs=1e-3)

    off_line, share, tangent = nearest(line, feet.mean(axis=1))
    spokes = feet - feet.mean(axis=1, keepdims=True)
    radius = np.linalg.norm(spokes, axis=2).mean(axis=1)
    assert off_line.max() < 0.015
    assert radius == pytest.approx(0.25 * (1 - 0.6 * share), abs=0.002)
    assert np.abs(np.einsum("sri,si->sr", unit(spokes), tangent)).max() < 0.06
    lengths = np.linalg.norm(np.diff(rings.mean(axis=2), axis=1), axis=2).sum(axis=1)
    assert lengths / (2 * radius) == pytest.approx(1, abs=0.06)


@pytest.mark.parametrize("name", CURVES)
@pytest.mark.parametrize(("jitter", "degrees"), [(0, 3), (1, 17)])
def test_cards_lie_on_the_bark_and_along_the_curve(name, jitter, degrees):
    tree = on_lines(CURVES[name], max_scale=0.5, scale_range=0.6, offset=0.05, jitter=jitter)
    found = cards(tree)
    distance, share, tangent = nearest(CURVES[name], found[:, 3])
    above_bark = distance - 0.25 * (1 - 0.6 * share)
    assert len(found) > 400
    assert -0.006 < above_bark.min() < 0.01 and 0.04 < above_bark.max() < 0.056
    assert (unit(found[:, 1]) * tangent).sum(axis=1).min() > np.cos(np.radians(degrees))


def test_cards_go_all_round_at_their_density_and_shorten_at_a_tight_bend():
    found = cards(on_lines(UPRIGHT, scale_range=0, density=200, size=1, jitter=0))
    quarters = np.histogram(np.arctan2(found[:, 3, 1], found[:, 3, 0]), 4, (-np.pi, np.pi))[0]
    assert quarters == pytest.approx(400, rel=0.15)
    assert np.linalg.norm(found[:, 1], axis=1) == pytest.approx(1, abs=0.01)
    coil = cards(on_lines(CURVES["helix"] / 4, max_scale=0.1, scale_range=0, size=1, jitter=0))
    assert np.median(np.linalg.norm(coil[:, 1], axis=1)) < 0.4


def test_any_mesh_is_a_segment_measured_by_its_bounds():
    cube = bpy.data.objects["Cube"]
    for vertex in cube.data.vertices:
        vertex.co = (vertex.co.x * 0.3 + 5, vertex.co.y * 0.3, vertex.co.z * 2 - 7)
    boxes = wood(on_lines(UPRIGHT, segment=cube, max_scale=0.5, scale_range=0)).reshape(-1, 8, 3)
    assert boxes[..., 2].min(axis=1) == pytest.approx([0, 2, 4, 6], abs=0.01)
    assert boxes[..., 2].max(axis=1) == pytest.approx([2, 4, 6, 8], abs=0.01)
    assert np.abs(boxes[..., :2]) == pytest.approx(0.15, abs=0.001)


def test_branches_follow_their_count_angle_length_and_droop():
    straight = {"levels": 1, "count": 7, "gnarl": 0, "droop": 0, "cone": 1, "start": 0.5}
    trunk = len(wood(on_lines(UPRIGHT)))
    tree = on_lines(UPRIGHT, angle=60, length=0.5, **straight)

    def branches():
        geometry = evaluated(tree)
        points = attribute(geometry.mesh, "position")
        return points[trunk:].reshape(-1, 9, 5, 3).mean(axis=2)

    lines = branches()
    reach = lines[:, -1] - lines[:, 0]
    assert len(lines) == 7 and lines[:, 0, 2].min() > 4
    assert np.degrees(np.arccos(unit(reach)[:, 2])) == pytest.approx(54, abs=6.1)
    changed(tree, length=1)
    assert branches()[:, -1] - lines[:, 0] == pytest.approx(2 * reach, abs=1e-3)
    changed(tree, length=0.5, droop=1)
    assert (branches()[:, -1, 2] < lines[:, -1, 2] - 0.1).all()
    changed(tree, levels=3, twigs=2)
    assert len(branches()) == 7 + 14 + 28


@pytest.mark.parametrize("way", [1, -1])
def test_a_second_spline_is_a_thinner_branch_whichever_way_it_was_drawn(way):
    points = wood(on_lines(UPRIGHT, [(0, 0, 4), (4, 0, 4)][::way], max_scale=0.4, scale_range=0.5))
    radius = np.hypot(points[:, 1], points[:, 2] - 4)
    root, tip = (radius[np.abs(points[:, 0] - x) < 0.2].max() for x in (0.6, 3.8))
    assert 0 < tip < root < 0.15


def test_editing_the_curve_or_the_seed_reshapes_the_tree():
    tree = planted()
    before = cards(tree)[:, 3]
    assert np.abs(cards(changed(tree, seed=1))[-1, 3] - before[-1]).max() > 0.1
    tree.data.splines[0].bezier_points[-1].co.z += 4
    assert cards(tree)[:, 3, 2].max() > before[:, 2].max() + 3


def test_wind_moves_the_top_and_not_the_root_in_any_order_of_frames(scene):
    tree, seen = planted(sway=0.3), {}
    for frame in (1, 2, 30, 80, 30):
        scene.frame_set(frame)
        assert (seen.setdefault(frame, wood(tree)) == wood(tree)).all()
    moved, height = np.linalg.norm(seen[30] - seen[1], axis=1), seen[1][:, 2]
    assert moved[height < 0.2].max() < 0.01 and 0.05 < moved[height > 5].mean() < 1


@pytest.mark.parametrize("lines", [[], [[(0, 0, 0)]], [[(1, 1, 1)] * 3]])
def test_a_curve_with_no_length_gives_nothing(lines):
    tree = on_lines(*lines, levels=2, leaves=True)
    assert len(wood(tree)) == len(cards(tree)) == 0 and not warnings(tree)


def test_a_stray_point_is_ignored_and_a_cyclic_curve_is_covered_all_round():
    assert (wood(on_lines([(3, 3, 3)], UPRIGHT)) == wood(on_lines(UPRIGHT))).all()
    turns = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    tree = on_lines(np.c_[3 * np.cos(turns), 3 * np.sin(turns), 0 * turns], cyclic=True)
    for points in (wood(tree), cards(tree)[:, 3]):
        assert np.abs(np.hypot(*points.T[:2]) - 3).max() < 0.5
        assert np.histogram(np.arctan2(*points.T[:2]), 24, (-np.pi, np.pi))[0].min() > 0
    assert np.isfinite(cards(changed(tree, levels=2, leaves=True))).all()


@pytest.mark.parametrize(
    ("values", "words", "most_cards", "most_vertices"),
    [
        ({"density": 1e6}, "strokes stop at 1,000,000", 1_001_000, 1e4),
        ({"leaves": True, "levels": 2, "dabs": 10**6}, "Dabs stop at 1,000,000", 1_010_000, 1e4),
        ({"levels": 3, "count": 1000, "twigs": 100}, "20,000 branches", 1e6, 2e6),
        ({"max_scale": 0.001, "scale_range": 1}, "1,000,000 vertices", 1e4, 1_001_000),
    ],
)
def test_huge_settings_stop_at_a_limit_with_a_warning(values, words, most_cards, most_vertices):
    tree = on_lines(UPRIGHT, **values)
    [message] = set(warnings(tree))
    assert words in message
    assert 0 < len(cards(tree)) <= most_cards and len(wood(tree)) <= most_vertices
