"""Charts in the reports' look, as inline SVG."""

import io
import warnings
from collections.abc import Callable

import matplotlib
from cycler import cycler
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

COLOURS = ["#1f5fa8", "#d9731a", "#1c7548", "#b3332b", "#7b52ab", "#5a6675", "#1a9aa8", "#b08a00"]

_LOOK = {
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e6eaee",
    "legend.frameon": False,
    "font.size": 10,
    "text.parse_math": False,  # labels hold users' text
    "svg.fonttype": "none",
    "svg.hashsalt": "namelink",  # so that the same chart is the same bytes
}


def chart(draw: Callable[[Axes], object], width: float = 5.6, height: float = 3.4) -> Markup:
    """Call `draw` on fresh axes, and return the picture. Sizes are in inches."""
    with matplotlib.rc_context(_LOOK), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, in its own fonts
        figure = Figure((width, height), layout="constrained")
        draw(figure.add_subplot())
        svg = io.StringIO()
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    return Markup(svg.getvalue()[svg.getvalue().index("<svg") :])
