"""What a cell shows for a table: the widget and a still picture, or a page that needs no kernel."""

import os
from typing import Any

import traitlets
from anywidget import AnyWidget
from IPython.display import publish_display_data

from ... import checks
from ...table.controller import Controller
from ..bundles import bundle

_PAGES = "PRESIDENT_WIDGET_PAGES"


def _wants_pages() -> bool:
    value = os.environ.get(_PAGES, "")
    word = value.strip().lower()
    if word not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        checks.refuse(f"The environment variable {_PAGES}", "1 or 0", value)
    return word in ("1", "true", "yes", "on")


class DisplayedTable(AnyWidget):
    # Text, because anywidget watches a path with a callback that keeps each table alive for ever.
    _esm = bundle("loader")
    _bundle = traitlets.Unicode(bundle("table")).tag(sync=True)

    _controller: Controller
    _is_closed = False

    def open(self) -> None:
        # A book's page would carry the state of each open widget, and with it our whole bundle.
        if not _wants_pages():
            super().open()

    @property
    def model_id(self) -> str:
        # A box of widgets needs its children open, even in a book.
        if self.comm is None and not self._is_closed:
            super().open()
        return super().model_id  # type: ignore[no-any-return]

    def close(self) -> None:
        self._is_closed = True
        super().close()
        # ipywidgets 7 hides this method of a closed widget, which ours needs to say so.
        self.__dict__.pop("_ipython_display_", None)

    def _ipython_display_(self) -> None:
        if self._is_closed:
            publish_display_data({"text/plain": "<President table: closed>"})
        elif _wants_pages():
            from .embeds import embed

            embed(self)._ipython_display_()
        elif shown := super()._repr_mimebundle_():
            from .still import Still, with_still

            picture = Still.of_table(self._controller)
            widget, still = with_still(shown[0] | picture.bundle(), self.model_id, picture)
            publish_display_data(widget, shown[1])
            publish_display_data(still)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        from .still import Still

        shown = super()._repr_mimebundle_(**kwargs)
        return shown and (shown[0] | Still.of_table(self._controller).bundle(), shown[1])
