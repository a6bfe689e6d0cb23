"""Explicit vector instructions for Numba kernels. LLVM maps them to whatever the processor has.

A function marked `@vectorised` runs once, at compile time. Its arrays arrive as `Memory` and its numbers as `Lanes`,
and each operation on them emits one instruction. Python loops unroll. Nothing checks bounds.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

Operand: TypeAlias = "Lanes | int | list[int]"


def _operator(instruction: str) -> Callable[["Lanes", Operand], "Lanes"]:
    return lambda self, other: self._new(getattr(self.builder, instruction)(self.value, self._like(other)))


def _comparison(relation: str) -> Callable[["Lanes", Operand], "Lanes"]:
    return lambda self, other: self._new(self.builder.icmp_signed(relation, self.value, self._like(other)))


class Lanes:
    """A vector of numbers, or one number."""

    def __init__(self, builder: Any, value: Any) -> None:
        self.builder, self.value = builder, value

    __and__, __or__, __xor__ = _operator("and_"), _operator("or_"), _operator("xor")
    __add__, __sub__, __mul__ = _operator("add"), _operator("sub"), _operator("mul")
    plus = _operator("fadd")  # for floats
    __lshift__, __rshift__ = _operator("shl"), _operator("lshr")
    __gt__, __lt__ = _comparison(">"), _comparison("<")

    def __len__(self) -> int:
        return int(self.value.type.count)

    @property
    def bits(self) -> int:
        return int(getattr(self.value.type, "element", self.value.type).width)

    def unless(self, condition: "Lanes", other: Operand) -> "Lanes":
        return self._new(self.builder.select(condition.value, self._like(other), self.value))

    def at_least(self, other: Operand) -> "Lanes":
        return self._call("smax", self.value.type, self._like(other))

    def count(self) -> "Lanes":
        """The number of bits set in each lane."""
        return self._call("ctpop", self.value.type)

    def either(self) -> "Lanes":
        """All lanes, or-ed into one integer."""
        return self._call("vector.reduce.or", self.value.type.element)

    def total(self) -> "Lanes":
        """The sum of all lanes, in one integer of the same size."""
        return self._call("vector.reduce.add", self.value.type.element)

    def resize(self, bits: int) -> "Lanes":
        """The same numbers in wider or narrower lanes."""
        kind = ir.IntType(bits)
        if isinstance(self.value.type, ir.VectorType):
            kind = ir.VectorType(kind, len(self))
        return self._new((self.builder.zext if bits > self.bits else self.builder.trunc)(self.value, kind))

    def recut(self, bits: int) -> "Lanes":
        """The same bytes, read as lanes of another size."""
        return self._new(
            self.builder.bitcast(self.value, ir.VectorType(ir.IntType(bits), len(self) * self.bits // bits))
        )

    def pick(self, lanes: Iterable[int], other: "Lanes | int" = 0) -> "Lanes":
        """The lanes with these numbers. Numbers past the end count on into `other`."""
        order = list(lanes)
        mask = ir.Constant(ir.VectorType(ir.IntType(32), len(order)), order)
        return self._new(self.builder.shuffle_vector(self.value, self._like(other), mask))

    def join(self, other: "Lanes") -> "Lanes":
        return self.pick(range(2 * len(self)), other)

    def spread(self, count: int) -> "Lanes":
        """One integer, in every lane."""
        empty = ir.Constant(ir.VectorType(self.value.type, count), None)
        return self._new(self.builder.insert_element(empty, self.value, ir.IntType(32)(0))).pick([0] * count)

    def filled(self, number: Operand) -> "Lanes":
        """Lanes of the same shape, holding this number."""
        return self._new(self._like(number))

    def _new(self, value: Any) -> "Lanes":
        return Lanes(self.builder, value)

    def _like(self, other: Operand) -> Any:
        vector = isinstance(self.value.type, ir.VectorType)
        if not isinstance(other, Lanes):
            return ir.Constant(self.value.type, [other] * len(self) if vector and isinstance(other, int) else other)
        if vector and not isinstance(other.value.type, ir.VectorType):
            return other.resize(self.bits).spread(len(self)).value
        return other.value

    def _call(self, name: str, result: Any, *others: Any) -> "Lanes":
        kind = ir.FunctionType(result, [self.value.type] * (1 + len(others)))
        function = cgutils.get_or_insert_function(self.builder.module, kind, f"llvm.{name}.v{len(self)}i{self.bits}")
        return self._new(self.builder.call(function, [self.value, *others]))


class Memory:
    """A contiguous array, addressed as if it were flat."""

    def __init__(self, builder: Any, data: Any, item: Any) -> None:
        self.builder, self.data, self.item = builder, data, item

    def load(self, start: Lanes | int, count: int) -> Lanes:
        kind = ir.VectorType(self.item, count)
        return Lanes(self.builder, self.builder.load(self._address(start, kind), align=1))

    def store(self, start: Lanes | int, lanes: Lanes) -> None:
        self.builder.store(lanes.value, self._address(start, lanes.value.type), align=1)

    def take_ticket(self) -> Lanes:
        """The first number, which goes up by one. No two threads get the same."""
        return Lanes(self.builder, self.builder.atomic_rmw("add", self.data, self.item(1), "monotonic"))

    def _address(self, start: Lanes | int, kind: Any) -> Any:
        index = start.value if isinstance(start, Lanes) else ir.IntType(64)(start)
        return self.builder.bitcast(self.builder.gep(self.data, [index]), kind.as_pointer())


def vectorised(function: Callable[..., Lanes | None]) -> Callable[..., int]:
    """Makes a function on `Memory` and `Lanes` callable from kernels. It may return one integer."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def wrap(kind: Any, value: Any) -> Memory | Lanes:
            if isinstance(kind, types.Array):
                data = context.make_array(kind)(context, builder, value).data
                return Memory(builder, data, context.get_data_type(kind.dtype))
            return Lanes(builder, context.cast(builder, value, kind, types.int64))

        result = function(*map(wrap, signature.args[0], cgutils.unpack_tuple(builder, arguments[0])))
        return ir.IntType(64)(0) if result is None else result.resize(64).value

    def declare(_: Any, *arguments: Any) -> Any:
        if all(kind.layout == "C" for kind in arguments if isinstance(kind, types.Array)):
            return types.int64(types.StarArgTuple.from_types(arguments)), generate
        return None

    declare.__name__ = function.__name__
    return cast(Callable[..., int], intrinsic(declare))
