"""How true the colours of `print` and `palette` are, and how little the plates beat.

python3 scripts/start.py measurements/colour
"""

from rushing_place.effects.look import Step
from scripts.testbed.proofs import CHART, beat, chart_errors, colours_of, is_printable

CLEAN = {"uneven_ink": 0, "roughness": 0}

if __name__ == "__main__":
    chart = colours_of(CHART.split())
    printable = is_printable(Step.of("print"), chart)
    print(f"{printable.sum()} of {len(chart)} colours are printable.")
    rows = {
        "print": chart_errors(Step.of("print"), chart)[printable],
        "print, on a clean press": chart_errors(Step.of("print", **CLEAN), chart)[printable],
        "print, all colours": chart_errors(Step.of("print"), chart),
        "print, in light": chart_errors(Step.of("print"), chart, in_light=True)[printable],
        "print for linear, in light": chart_errors(
            Step.of("print", tone_scale="linear"), chart, in_light=True
        )[printable],
        "palette": chart_errors(Step.of("palette"), chart),
        "palette, with no dither": chart_errors(Step.of("palette", dither=0), chart),
    }
    for name, errors in rows.items():
        print(f"{name}: mean CIEDE2000 {errors.mean():.2f}, worst {errors.max():.2f}")
    for name, angle in (("as shipped", 75), ("2 degrees off", 77), ("5 from black", 50)):
        print(f"Beat with magenta {name}: {beat(Step.of('print', angle_2=angle, **CLEAN)):.2f}")
