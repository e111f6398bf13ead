import os
from importlib import import_module

# Before numba is imported: its code must not depend on the processor that builds it.
os.environ.update(NUMBA_OPT="0", NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")
import_module(".build", __package__).main()
