"""Teaches numba about views. At run time a view is the addresses of a position's parts, and one number."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from numba import njit, typeof, types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.registry import cpu_target
from numba.extending import intrinsic, models, register_model

from simcore.compiler.jit import ALLOCATING, NO_WRAPPERS, OPTIONS, numba_type
from simcore.compiler.user_code.words import word_reader
from simcore.contract.cards import CardTable
from simcore.contract.view_calls import Operand, Plain, arguments_of, route
from simcore.contract.views import SUBJECT, Field, View
from simcore.errors import InputError

CAUSE_MARK = "evenmatch says: "
"""Picks our own words out of numba's report."""
_DISPATCHERS: WeakKeyDictionary[Field, Any] = WeakKeyDictionary()
_SCOPE_NUMBERS = count()


class Typed(NamedTuple):
    value: Any
    """In LLVM."""
    kind: Any


def _function_of(found: Field) -> Any:
    if hasattr(found.function, "py_func"):
        return types.Dispatcher(found.function)
    if found not in _DISPATCHERS:
        inlined = {**OPTIONS, **NO_WRAPPERS, "forceinline": True, "boundscheck": False}
        _DISPATCHERS[found] = njit(**(ALLOCATING if found.makes_arrays else inlined))(found.function)
    return types.Dispatcher(_DISPATCHERS[found])


@contextmanager
def told_to_numba() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise TypingError(f"{CAUSE_MARK}{error}") from None


class Scope:
    """What one compile's views look at: each part's Record class, by name, and the cards that can be named."""

    def __init__(self, parts: Mapping[str, Any], cards: CardTable) -> None:
        self.parts = {name: numba_type(record) for name, record in parts.items()}
        self.cards, self.number = cards, next(_SCOPE_NUMBERS)
        self._view_numbers: dict[View, int] = {}

    def name_of(self, view: View) -> str:
        """numba tells types apart by their names alone."""
        return f"{view.name}#{self.number}#{self._view_numbers.setdefault(view, len(self._view_numbers))}"

    def type_of(self, view: View) -> "ViewType":
        return (SequenceType if view.item else ViewType)(view, self)

    def opener(self, view: View, subject: bool = False) -> Any:
        """A function for kernels, from the parts to the view. If it has a `subject`, that follows them."""
        names = [*self.parts, *([SUBJECT] if subject else [])]

        def open_view(_typing: Any, *parts: Any) -> Any:
            def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
                value = cgutils.create_struct_proxy(signature.return_type)(context, builder)
                for name, part in zip(names, cgutils.unpack_tuple(builder, arguments[0]), strict=True):
                    setattr(value, name, part if name == SUBJECT else builder.bitcast(part, cgutils.voidptr_t))
                return value._getvalue()

            return self.type_of(view)(types.StarArgTuple.from_types(parts)), generate

        return intrinsic(open_view)


class ViewType(types.Hashable):  # type: ignore[misc]
    def __init__(self, view: View, scope: Scope, suffix: str = "") -> None:
        self.view, self.scope = view, scope
        super().__init__(scope.name_of(view) + suffix)

    def _inner_signature(self, context: Any, found: Field, given: Mapping[str, Any]) -> Any:
        known = {name: typeof(value) for name, value in found.defaults.items()} | dict(given)
        if not found.is_own:
            known |= {name: types.int64 for name, kind in given.items() if _is_converted(found, name, kind)}
            known |= {**self.scope.parts, SUBJECT: types.int64}
        known["self"] = self.scope.type_of(self.view)
        return _function_of(found).get_call_type(context, tuple(known[name] for name in found.parameters), {})

    def result_of(self, context: Any, found: Field, given: Mapping[str, Any] | None = None) -> Any:
        """`given` has the type of each argument."""
        result = types.unliteral(self._inner_signature(context, found, given or {}).return_type)
        if found.gives:
            return self.scope.type_of(found.gives)
        return types.int64 if isinstance(result, types.Integer) else result

    def read(self, context: Any, builder: Any, value: Any, found: Field, /, **given: Typed) -> Typed:
        view = cgutils.create_struct_proxy(self)(context, builder, value=value)
        kinds = {name: each.kind for name, each in given.items()}
        known = {"self": Typed(value, self.scope.type_of(self.view)), SUBJECT: whole(getattr(view, SUBJECT))}
        for name, kind in self.scope.parts.items():
            known[name] = Typed(builder.bitcast(getattr(view, name), context.get_value_type(kind)), kind)
        for name in arguments_of(found, self.scope.parts):
            if name not in given:
                kind = typeof(found.defaults[name])
                known[name] = Typed(context.get_constant_generic(builder, kind, found.defaults[name]), kind)
            elif not found.is_own and _is_converted(found, name, kinds[name]):
                known[name] = whole(subject_of(context, builder, given[name], found.takes.get(name)))
            else:
                known[name] = given[name]
        signature = self._inner_signature(context.typing_context, found, kinds)
        pairs = zip(found.parameters, signature.args, strict=True)
        arguments = [context.cast(builder, *known[name], kind) for name, kind in pairs]
        result = context.get_function(_function_of(found), signature)(builder, arguments)
        wanted = self.result_of(context.typing_context, found, kinds)
        if found.gives is None:
            return Typed(context.cast(builder, result, signature.return_type, wanted), wanted)
        return self.moved(context, builder, value, found.gives, Typed(result, signature.return_type))

    def moved(self, context: Any, builder: Any, value: Any, view: View, subject: Typed) -> Typed:
        """Another view on the same position."""
        fields = cgutils.create_struct_proxy(self)(context, builder, value=value)
        setattr(fields, SUBJECT, context.cast(builder, *subject, types.int64))
        return Typed(fields._getvalue(), self.scope.type_of(view))


def whole(value: Any) -> Typed:
    return Typed(value, types.int64)


def _is_converted(found: Field, name: str, kind: Any) -> bool:
    return name in found.takes or isinstance(kind, ViewType | types.Integer)


def operand_of(kind: Any) -> Operand:
    if isinstance(kind, types.Optional):
        return operand_of(kind.type)
    if isinstance(kind, ViewType):
        return kind.view
    if isinstance(kind, types.Integer | types.Boolean | types.IntEnumMember):
        return Plain.WHOLE
    if types.unliteral(kind) == types.unicode_type:
        return Plain.TEXT
    return Plain.FRACTION if isinstance(kind, types.Float) else Plain.OTHER


def as_an_argument(kind: Any) -> Any:
    """A word in quotes stays one, so that it is checked and looked up while compiling."""
    return kind if isinstance(kind, types.StringLiteral) else types.unliteral(kind)


def subject_of(context: Any, builder: Any, given: Typed, target: View | None) -> Any:
    """By the way that `route` has found."""
    value, kind = given
    if isinstance(kind, types.Optional):
        return subject_of(context, builder, Typed(context.cast(builder, value, kind, kind.type), kind.type), target)
    if isinstance(kind, ViewType):
        for found in route(kind.view, target) or ():
            return subject_of(context, builder, kind.read(context, builder, value, found), target)
        return getattr(context.make_helper(builder, kind, value), SUBJECT)
    if target is None:
        return context.cast(builder, value, kind, types.int64)
    if isinstance(kind, types.StringLiteral):
        # Were it refused any earlier, numba would try again as if it were not in quotes.
        with told_to_numba():
            return context.get_constant(types.int64, target.subject_named(kind.literal_value))
    reader = types.Dispatcher(word_reader(target))
    signature = reader.get_call_type(context.typing_context, (kind,), {})
    return context.get_function(reader, signature)(builder, [value])


class SequenceType(ViewType, types.IterableType):  # type: ignore[misc]
    @property
    def iterator_type(self) -> Any:
        return IteratorType(self)

    @property
    def item_type(self) -> Any:
        assert self.view.item
        return self.result_of(cpu_target.typing_context, self.view.item, {"position": types.int64})


class IteratorType(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, sequence: SequenceType) -> None:
        self.sequence = sequence
        super().__init__(f"iterator({sequence})", sequence.item_type)


@register_model(ViewType)
@register_model(SequenceType)
class ViewModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: ViewType) -> None:
        # Not as records, which numba would copy whole whenever a view is returned.
        super().__init__(manager, kind, [*((name, types.voidptr) for name in kind.scope.parts), (SUBJECT, types.int64)])


@register_model(IteratorType)
class _IteratorModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: IteratorType) -> None:
        super().__init__(
            manager, kind, [("sequence", kind.sequence), ("position", types.EphemeralPointer(types.int64))]
        )
