from rushing_place.backends.glsl.source import MOST_SAMPLERS, stack_sources
from rushing_place.effects import all_effects


def lines_of_source(names):
    sources = stack_sources([all_effects()[name] for name in names])
    return sum(source.text.count("\n") for source in sources.values())


def test_shader_source_grows_in_step_with_the_stack():
    names = [name for name in all_effects() if name != "levels"]
    alone = sum(lines_of_source(["levels", name]) for name in names)
    assert lines_of_source(["levels", *names]) < 1.5 * alone
    assert lines_of_source(["levels", *names * 3]) < 1.5 * alone * 3


def test_no_shader_reads_more_textures_than_any_graphics_card_allows():
    effects = sorted(all_effects().values(), key=lambda effect: effect.name != "levels")
    assert max(len(each.pictures) for each in stack_sources(effects).values()) <= MOST_SAMPLERS
