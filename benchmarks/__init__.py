import os

# As the command sets it. Idle BLAS threads spin, and take the other core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
