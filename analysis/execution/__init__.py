"""Where and how games are played: the run context, threads, Dask, and the games that a batch keeps."""
