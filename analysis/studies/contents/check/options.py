from typing import Annotated

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import NOT_GIVEN
from analysis.specs.options import ListOptions, ListSources


class Options(ListOptions):
    """Finds every problem of any number of lists, and of the card table. Without lists it checks the defaults.

    What is wrong inside a file is reported in the result. A file that cannot be read raises an InputError.
    """

    lists: Annotated[ListSources, kinds.lists("Any number of files or shipped names.")] = NOT_GIVEN
