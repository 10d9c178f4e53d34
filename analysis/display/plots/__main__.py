"""The helper process of `analysis.display.images`. It answers each image with its file, until its input ends."""

import signal

# Ctrl-C reaches the whole process group. It is for the program that started this one to answer.
signal.signal(signal.SIGINT, signal.SIG_IGN)

from analysis.display.plots.image_files import serve  # noqa: E402

serve()
