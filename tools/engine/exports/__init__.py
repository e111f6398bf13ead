"""The module's functions, one to a file and named as it is.

A function's parameters name the records whose addresses it takes: those of `record_types.SHARED`,
or of its file's own `RECORDS`. It gives a status from `president_widget.compiled.codes`. A call
cannot be interrupted, so a long job stops after some work, and is then called again.
"""

# In moves listed or scored. That takes about a tenth of a second at most.
WORK_OF_CALL = 100_000
