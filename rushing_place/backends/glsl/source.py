"""A stage as a fragment shader's source. Needs no Blender.

It keeps to what Blender can translate for Metal: no globals, arrays or out arguments, every
number written as a float, and no names that Metal reserves.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, groupby

import numpy as np

from ...effects.effect import Effect
from ...effects.fusing import stack_pictures
from ...pixel.graph import Node, Op, in_order
from ..fetches import PIXEL, Reading, Stored, Table
from ..stages import Stage, plan

Condition = dict[Node, frozenset[int]]
"""The values that each of some parameters must have, all at once."""

VERTEX = "void main() { uv = corner * 0.5 + 0.5; gl_Position = vec4(corner, 0.0, 1.0); }"

BLUR = """\
void main() {
  ivec2 size = textureSize(picture, 0);
  ivec2 here = ivec2(uv * vec2(size));
  int reach = int(ceil(radius));
  vec4 sum = vec4(0.0);
  float total = 0.0;
  for (int tap = -reach; tap <= reach; tap++) {
    float away = float(tap) / max(radius, 1e-6);
    float weight = exp(-4.5 * away * away);
    sum += texelFetch(picture, clamp(here + axis * tap, ivec2(0), size - 1), 0) * weight;
    total += weight;
  }
  result = sum / total;
}
"""

MOST_SAMPLERS = 16
"""What Metal, and OpenGL at the least, allow one shader."""

_TEMPLATES = {
    Op.ADD: "{0} + {1}",
    Op.SUBTRACT: "{0} - {1}",
    Op.MULTIPLY: "{0} * {1}",
    Op.DIVIDE: "{1} != 0.0 ? {0} / {1} : 0.0",
    Op.MINIMUM: "min({0}, {1})",
    Op.MAXIMUM: "max({0}, {1})",
    Op.ABSOLUTE: "abs({0})",
    Op.FLOOR: "floor({0})",
    Op.FRACT: "fract({0})",
    Op.CLAMP: "clamp({0}, 0.0, 1.0)",
    Op.MIX: "{0} * (1.0 - {2}) + {1} * {2}",
    Op.LESS: "{0} < {1} ? 1.0 : 0.0",
    Op.SQRT: "sqrt(max({0}, 0.0))",
    Op.LOG2: "{0} > 0.0 ? log2({0}) : 0.0",
    Op.EXP2: "exp2({0})",
    Op.SINE: "sin({0})",
    Op.COSINE: "cos({0})",
    # Drivers' own is rough enough to shift marks in the sky, so it gets one step of correction.
    Op.ARCTAN2: "atan({0}, {1}) + ({0} * cos(atan({0}, {1})) - {1} * sin(atan({0}, {1})))"
    " / max(length(vec2({0}, {1})), 1e-30)",
}


def stack_sources(effects: Sequence[type[Effect]]) -> dict[Stage, "FragmentSource"]:
    """The shader of each stage, in running order."""
    pictures = stack_pictures(effects, {}, own_masks=True)
    # Unless the picture is stored between effects, each stage repeats all that came before it.
    kept = [each for each in chain.from_iterable(pictures[2:-1]) if each.op is not Op.INPUT]
    stages = plan(pictures[-1], Reading(), widest=4, kept=kept, most_reads=MOST_SAMPLERS)
    homes = {each: (stage, i) for stage in stages[:-1] for i, each in enumerate(stage.stored)}
    return {stage: FragmentSource(stage, homes) for stage in stages}


def needed_stages(
    sources: Mapping[Stage, "FragmentSource"], values: Mapping[Node, float]
) -> list[Stage]:
    """The stages that the branches now taken read from."""

    def taken(each: Node) -> Sequence[Node]:
        if each.op is Op.SWITCH and each.varies:
            return [each.args[1 + int(values[each.args[0]])]]
        stored = [each.detail.value] if isinstance(each.detail, Stored) else []
        return [*each.args, *stored] if each.varies else ()

    *earlier, last = sources
    live = in_order((stored.value for stored in last.stored), taken)
    homes = sources[last].homes
    read = {homes[each.detail][0] for each in live if isinstance(each.detail, Stored)}
    return [*(stage for stage in earlier if stage in read), last]


class FragmentSource:
    """It reads `settings.values` (the stage's size, then its uniforms) and `picture0` onward."""

    def __init__(self, stage: Stage, homes: Mapping[Stored, tuple[Stage, int]]) -> None:
        self.stage, self.homes = stage, homes
        self.uniforms = [*stage.size, *stage.uniforms]
        self.pictures: list[str | Table | Stage] = []  # A text is a frame input's name.
        self.names = {each: f"v{index}" for index, each in enumerate(stage.nodes)}

        outputs = [stored.value for stored in stage.stored]
        conditions = _conditions(stage)
        written = [each for each in stage.nodes if each.varies and each not in PIXEL]
        lines = ["vec2 here = floor(uv * settings.values[0].xy);"]
        for test, run in groupby(written, lambda each: self._test(conditions[each])):
            values = {self.names[each]: self._expression(each) for each in run}
            if test:
                lines.append(f"float {', '.join(f'{name} = 0.0' for name in values)};")
                steps = [f"  {name} = {value};" for name, value in values.items()]
                lines += [f"if ({test}) {{", *steps, "}"]
            else:
                lines += [f"float {name} = {value};" for name, value in values.items()]
        channels = [*map(self._value, outputs), "0.0", "0.0", "0.0"][:4]
        lines.append(f"result = vec4({', '.join(channels)});")
        self.text = "void main() {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"

    @property
    def slots(self) -> int:
        """The length of `settings.values`."""
        return -(-len(self.uniforms) // 4)

    def packed(self, values: Mapping[Node, float]) -> bytes:
        """What `settings` holds."""
        numbers = np.zeros(self.slots * 4, np.float32)
        numbers[: len(self.uniforms)] = [values[node] for node in self.uniforms]
        return numbers.tobytes()

    def _value(self, each: Node) -> str:
        if each.op is Op.CONSTANT:
            return f"({each.detail:.9e})"
        if each in PIXEL:
            return "here." + "xy"[PIXEL.index(each)]
        if not each.varies:
            slot, part = divmod(self.uniforms.index(each), 4)
            return f"settings.values[{slot}].{'xyzw'[part]}"
        return self.names[each]

    def _test(self, condition: Condition) -> str:
        tests = (
            " || ".join(f"int({self._value(parameter)}) == {each}" for each in sorted(options))
            for parameter, options in condition.items()
        )
        return " && ".join(sorted(f"({test})" for test in tests))

    def _expression(self, each: Node) -> str:
        args = [self._value(arg) for arg in each.args]
        if each.op is Op.SWITCH:
            parameter, *branches, last = args
            tests = (f"int({parameter}) == {index} ? {b} : " for index, b in enumerate(branches))
            return "".join(tests) + last
        if each.op is Op.INPUT:
            name, channel = each.detail.name.split(".")
            sampler = self._sampler(name)
            # A pass that is missing is one pixel of its default.
            place = f"min(ivec2(here), textureSize({sampler}, 0) - 1)"
            return f"texelFetch({sampler}, {place}, 0)[{channel}]"
        if each.op is Op.FETCH:
            source = each.detail
            is_table = isinstance(source, Table)
            picture, channel = (
                (source._replace(channel=0), source.channel) if is_table else self.homes[source]
            )
            sampler, place = self._sampler(picture), f"ivec2(int({args[0]}), int({args[1]}))"
            if not is_table:  # A stage whose values go unused is one pixel.
                place = f"min({place}, textureSize({sampler}, 0) - 1)"
            return f"texelFetch({sampler}, {place}, 0)[{channel}]"
        return _TEMPLATES[each.op].format(*args)

    def _sampler(self, picture: str | Table | Stage) -> str:
        if picture not in self.pictures:
            self.pictures.append(picture)
        return f"picture{self.pictures.index(picture)}"


def _conditions(stage: Stage) -> dict[Node, Condition]:
    """When each value is worked out: at least whenever a branch that is taken needs it.

    Each value is then written once. Nesting the branches would repeat what several of them share.
    """
    found: dict[Node, Condition] = {stored.value: {} for stored in stage.stored}
    for user in reversed([each for each in stage.nodes if each.varies]):
        for index, arg in enumerate(user.args, -1):
            needed = found[user]
            if user.op is Op.SWITCH and index >= 0:
                needed = needed | {user.args[0]: frozenset([index])}
            known = found.get(arg, needed)
            found[arg] = {key: known[key] | needed[key] for key in known if key in needed}
    return found
