"""The still picture that shows in place of a table whose kernel is gone.

JupyterLab prints "model not found" for such a widget, and never looks at the picture in its mime
bundle. So the picture follows as an output of its own, hidden unless that has happened. A notebook
that is not trusted shows no widgets and drops this style, which reveals the picture there too.
VS Code uses the bundle's picture, except in a tab that is closed and opened again: there it leaves
the widget's place empty.
"""

from base64 import b64encode

# The widget manager puts its class on the output itself only when it fails.
_FAILED = ".jp-OutputArea-child:has(> .jupyter-widgets)"
_STILL = ".jp-OutputArea-child:has(> * > .president-still)"
# In VS Code. A table that is still loading looks the same, so there the picture waits a moment.
_HOLDER = ".cell-output-ipywidget-background"
_EMPTY = f".output_container:has({_HOLDER} > .cell-output:only-child)"
_STYLE = (
    f".president-still, {_STILL}, {_FAILED}:has(+ * > * > .president-still) {{ display: none }}"
    f"{_FAILED} + {_STILL}, {_FAILED} + * .president-still {{ display: block }}"
    f"{_EMPTY} + * .president-still {{ display: block; animation: president-wait 3s }}"
    "@keyframes president-wait { from, to { height: 0; margin: 0; visibility: hidden } }"
    # VS Code paints white behind every widget, which frames the table in a dark theme.
    f"{_HOLDER}:has(> * > .president-table, > {_HOLDER} > * > .president-table)"
    "{ background: none !important }"
)


def still_html(svg: str) -> str:
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return (
        f'<style>{_STYLE}</style><p class="president-still">'
        f'<img alt="A still picture of the table" src="{source}"><br>Run the cell to play.</p>'
    )
