from analysis.specs.options import CardOptions


class Options(CardOptions):
    """The game's cards, after `cards` and `set`. The result's `frame`, edited or not, can be passed as `cards`."""
