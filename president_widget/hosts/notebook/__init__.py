"""The table as a Jupyter widget."""
