"""Shows a result in a notebook: its finding, its plot, and then the rest."""

import io
from base64 import b64encode
from dataclasses import replace

from analysis.display.charts import Chart
from analysis.display.document import Document, Lead, leads_of
from analysis.display.images import WIDE, image_of
from analysis.display.markup import as_html, as_plain

_DOTS_ON_A_SCREEN = 90
_COLOURS = 96
"""Enough for any plot. It makes a saved notebook a third of the size."""


def for_a_notebook(document: Document, chart: Chart) -> str:
    leads = leads_of(document)
    inner = as_html(leads) + _picture(chart, is_said=Lead(chart.title) in leads) + as_html(document[len(leads) :])
    # The classes keep MathJax away from a name such as $x$.
    return f'<div class="tex2jax_ignore mathjax_ignore">{inner}</div>'


def _picture(chart: Chart, is_said: bool) -> str:
    from PIL import Image

    small = io.BytesIO()
    with Image.open(io.BytesIO(image_of(replace(chart, title="") if is_said else chart, "png"))) as image:
        image.convert("RGB").quantize(_COLOURS, Image.Quantize.MAXCOVERAGE).save(small, "png", optimize=True)
    source = f"data:image/png;base64,{b64encode(small.getvalue()).decode()}"
    return f'<img src="{source}" alt="{as_plain(chart.title)}" width="{WIDE * _DOTS_ON_A_SCREEN:.0f}">'
