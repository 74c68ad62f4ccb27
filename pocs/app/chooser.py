"""The form's way to choose a file: an upload, or a path on the kernel's machine.

Jupyter drops the connection on a message over 10 MiB. `ipywidgets.FileUpload` sends a file as one
message, so Python never hears of a large one. Here the browser sends only the name and size, and
Python either refuses the file or asks for it a slice at a time.
"""

from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
import traitlets

from pocs.app.tables.table import Table, read_table

UPLOAD_BYTES = 100 * 10**6  # an upload is held in memory
SLICE_BYTES = 10**6


class Chooser(anywidget.AnyWidget):
    """An upload button and a box for a path. Using either one empties the other.

    Attributes
    ----------
    value : tuple of dict
        The `name`, `size` and `content` of the upload, once all of it has arrived.
    choices : int
        Goes up whenever the file in use changes, even to none.
    path : ipywidgets.Text
        The box for a path.
    box : ipywidgets.VBox
        The button, that box, and a line that says which file is in use.
    """

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    description = traitlets.Unicode().tag(sync=True)
    value = traitlets.Tuple()
    choices = traitlets.Int()

    def __init__(self, description: str, **looks: Any) -> None:
        super().__init__(description=description)
        self.path = w.Text(description="or a path", placeholder="data/rows.csv", **looks)
        self.status = w.HTML()
        self.box = w.VBox([w.HBox([self, self.status]), self.path])
        self._offer: dict[str, Any] = {}
        self._received = bytearray()
        self._obstacle = ""  # why the file that was picked last cannot be used
        self.observe(self._uploaded, "value")
        self.path.observe(self._typed, "value")
        self.on_msg(lambda _, message, buffers: self._receive(message, buffers))

    @property
    def name(self) -> str:
        """What the file in use is called, or "" if there is none."""
        return self.value[0]["name"] if self.value else self.path.value.strip().strip('"')

    @property
    def arriving(self) -> str:
        """The name of the file that is being uploaded, or ""."""
        return self._offer.get("name", "")

    def table(self, **reading: Any) -> Table:
        """Open the file in use, with the keywords of `read_table`."""
        if self.value:
            return read_table(bytes(self.value[0]["content"]), name=self.name, **reading)
        if not self.name:
            raise ValueError(self._obstacle or "upload a file first, or give its path")
        if not (path := Path(self.name).expanduser().absolute()).is_file():
            raise ValueError(f"there is no file {path}")
        return read_table(path, name=self.name, **reading)

    def _uploaded(self, _: Any) -> None:
        if self.value:
            self.path.value = ""
        self._changed()

    def _typed(self, _: Any) -> None:
        if self.path.value:
            self.value = ()
            self._changed()
        elif not self.value:
            self._changed()

    def _changed(self) -> None:
        self._offer, self._received, self._obstacle = {}, bytearray(), ""
        kind = "upload" if self.value else "path"
        self.status.value = f"Using the {kind} <b>{escape(self.name)}</b>" if self.name else ""
        self.choices += 1

    def _receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "name" in message:
            self.value, self.path.value = (), ""
            self._changed()
            self._offer = message
        elif message["id"] != self._offer.get("id") or message["start"] != len(self._received):
            return
        elif buffers and len(buffers[0]):
            self._received += buffers[0]
        else:
            return self._refuse("could not be read; choose it again")
        name, size, start = self._offer["name"], self._offer["size"], len(self._received)
        if size > UPLOAD_BYTES:
            self._refuse(
                f"is over {UPLOAD_BYTES // 10**6} MB, so it was not uploaded; "
                "drag it into JupyterLab's file browser, and give its path"
            )
        elif start < size:
            self._obstacle = f"{name} is still being uploaded"
            self.status.value = f"Uploading <b>{escape(name)}</b>: {start / size:.0%}"
            self.send({"id": message["id"], "start": start, "stop": start + SLICE_BYTES})
        else:
            self.value = ({"name": name, "size": size, "content": bytes(self._received)},)

    def _refuse(self, why: str) -> None:
        obstacle = f"{self.arriving} {why}"
        self._changed()
        self._obstacle = obstacle
        self.status.value = f'<span role="alert"><b>Error:</b> {escape(obstacle)}</span>'
