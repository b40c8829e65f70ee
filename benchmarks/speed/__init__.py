"""One module per benchmark. Its `run(folder)` yields measurements; `folder` is scratch space."""
