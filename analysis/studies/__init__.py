"""One folder a question. `registry` lists them, and CONTRIBUTING.md shows how to add one."""
