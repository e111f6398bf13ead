"""Web pages that need no kernel: a replay, or a table that runs this package on Pyodide."""
