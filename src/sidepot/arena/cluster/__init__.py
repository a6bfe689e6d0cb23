"""Work on a Dask cluster: `client` hands tasks out, and on each worker `relay` passes them to a `runner` process.

A worker's threads share `random` and every imported module, can't be stopped, and outlive the run. So no bot is played
in the worker itself: each thread has a process of its own, which ends with the run.
"""
