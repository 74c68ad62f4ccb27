"""An explorer as self-contained HTML, for the rendered book. Its script only picks a frame."""

import itertools
import json
import uuid
from html import escape
from importlib import resources

from pocs.viz.display import encode
from pocs.viz.explorer import Choice, Explorer, Slider

MAX_FRAMES = 100  # more would take a page past 2 MB
ASSETS = resources.files("pocs.viz")


def to_html(explorer: Explorer) -> str:
    """Native controls, a picture, and every frame that the controls can reach."""
    controls = explorer.controls
    settings = [
        dict(zip(controls, values, strict=True))
        for values in itertools.product(*(control.values for control in controls.values()))
    ]
    if len(settings) > MAX_FRAMES:
        raise ValueError(
            f"these controls need {len(settings)} frames and a page holds {MAX_FRAMES}; "
            "give them fewer values, and put the rest in live="
        )
    frames = [
        "data:image/webp;base64," + encode(explorer.frame(values), "webp", quality=72, method=2)
        for values in settings
    ]
    first = frames[settings.index(explorer.start)]
    inputs = "".join(_control(control) for control in controls.values() if len(control.values) > 1)
    style, script = ((ASSETS / f"frames.{kind}").read_text("utf-8") for kind in ("css", "js"))
    return (
        f'<div class="pocs-explorer"><style>{style}</style>{inputs}'
        f'<img src="{first}" alt="{escape(explorer.alt)}" width="{explorer.width}">'
        f'<script type="application/json">{json.dumps(frames)}</script>'
        f"<script>{script}</script></div>"
    )


def _control(control: Slider) -> str:
    key, label = f"pocs-{uuid.uuid4().hex[:8]}", escape(control.label)
    texts = [control.text(value) for value in control.values]
    start = control.values.index(control.start)
    opening = f'<div class="pocs-control" data-texts="{escape(json.dumps(texts))}"'
    if isinstance(control, Choice):
        buttons = ""
        for i, text in enumerate(texts):
            checked = " checked" if i == start else ""
            button = f'<input type="radio" name="{key}" value="{i}"{checked}>'
            buttons += f"<label>{button} {escape(text)}</label>"
        group = f'role="radiogroup" aria-label="{label}"'
        return (
            f'{opening} {group}><span>{label}</span><div class="pocs-options">{buttons}</div></div>'
        )
    return (
        f'{opening}><label for="{key}">{label}</label>'
        f'<input type="range" id="{key}" min="0" max="{len(texts) - 1}" step="1" value="{start}">'
        f'<output for="{key}">{escape(texts[start])}</output></div>'
    )
