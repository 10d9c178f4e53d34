"""The colours of plots and pages: Okabe and Ito's, which colour-blind readers can tell apart."""

SIDE_COLOURS = ("#0072B2", "#D55E00")
FAIR = "#009E73"
NEUTRAL = "#555555"
FAINT = "#BBBBBB"
