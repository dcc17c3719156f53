"""A stage as a fragment shader's source. Needs no Blender.

It keeps to what Blender can translate for Metal: no globals, arrays or out arguments, every
number written as a float, and no names that Metal reserves.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from ...pixel.graph import Node, Op, in_order
from ..stages import PIXEL, Stage, Stored, Table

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
    Op.ARCTAN2: "atan({0}, {1})",
}


class FragmentSource:
    """It reads `settings.values` (the stage's size, then its uniforms) and `picture0` onward."""

    def __init__(self, stage: Stage, homes: Mapping[Stored, tuple[Stage, int]]) -> None:
        self.stage, self.homes = stage, homes
        self.uniforms = [*stage.size, *stage.uniforms]
        self.pictures: list[Any] = []  # each a frame input's name, a Table or a Stage
        self.lines: list[str] = []
        self.names = {each: f"v{index}" for index, each in enumerate(stage.nodes)}

        outputs = [stored.value for stored in stage.stored]
        self._write(outputs, set())
        channels = [*map(self._value, outputs), "0.0", "0.0", "0.0"][:4]
        lines = ["vec2 here = floor(uv * settings.values[0].xy);", *self.lines]
        lines.append(f"result = vec4({', '.join(channels)});")
        self.text = "void main() {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"

    def _value(self, each: Node) -> str:
        if each.op is Op.CONSTANT:
            return f"({each.detail:.9e})"
        if each in PIXEL:
            return "here." + "xy"[PIXEL.index(each)]
        if not each.varies:
            slot, part = divmod(self.uniforms.index(each), 4)
            return f"settings.values[{slot}].{'xyzw'[part]}"
        return self.names[each]

    def _write(self, outputs: Sequence[Node], known: set[Node]) -> None:
        """Write what the outputs need and `known` lacks. Switches become real branches."""

        def needs(each: Node) -> Sequence[Node]:
            if each in known or not each.varies:
                return ()
            return _shared_by_branches(each) if each.op is Op.SWITCH else each.args

        wanted = in_order(outputs, needs)
        for each in wanted:
            if each in known or not each.varies or each in PIXEL:
                continue
            if each.op is Op.SWITCH:
                # The channels of one switch share their branches' work.
                twins = [o for o in wanted if o.op is Op.SWITCH and o.args[0] is each.args[0]]
                twins = [o for o in twins if o.varies and o not in known]
                twins = [o for o in twins if not set(twins) & set(in_order(o.args))]
                self._write([node for twin in twins for node in needs(twin)], known)
                self._branch(twins, known)
            else:
                self.lines.append(f"float {self.names[each]} = {self._expression(each)};")
                known.add(each)

    def _branch(self, twins: Sequence[Node], known: set[Node]) -> None:
        parameter, *branches = twins[0].args
        self.lines += [f"float {self.names[twin]} = 0.0;" for twin in twins]
        for index in range(len(branches)):
            self.lines.append(f"if (int({self._value(parameter)}) == {index}) {{")
            taken = [twin.args[1 + index] for twin in twins]
            self._write(taken, set(known))
            for twin, value in zip(twins, taken, strict=True):
                self.lines.append(f"{self.names[twin]} = {self._value(value)};")
            self.lines.append("}")
        known.update(twins)

    def _expression(self, each: Node) -> str:
        args = [self._value(arg) for arg in each.args]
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
            place = f"ivec2(int({args[0]}), int({args[1]}))"
            return f"texelFetch({self._sampler(picture)}, {place}, 0)[{channel}]"
        return _TEMPLATES[each.op].format(*args)

    def _sampler(self, picture: object) -> str:
        if picture not in self.pictures:
            self.pictures.append(picture)
        return f"picture{self.pictures.index(picture)}"


def _shared_by_branches(switch: Node) -> list[Node]:
    """What must be done whichever branch is taken, and so is written once, before them."""
    first, *others = (_always_needed(branch) for branch in switch.args[1:])
    return [each for each in first if all(each in other for other in others)]


def _always_needed(output: Node) -> dict[Node, None]:
    return dict.fromkeys(in_order([output], lambda n: () if n.op is Op.SWITCH else n.args))
