"""Vectors of 32-bit floats as values in Numba kernels, so that a sum can stay in registers through a loop.

They add, subtract, multiply and divide with each other and with plain numbers. Arrays are contiguous, and are
addressed as if they were flat. Widths are constants. Nothing checks bounds, and nothing here runs outside a kernel.
An array may hold the 16-bit floats of `half_floats.py`.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from sidepot.kernels.half_floats import DROPPED, OFFSET, SIGN, SIZE

_FLOAT, _HALF, _INDEX = ir.FloatType(), ir.IntType(16), ir.IntType(32)
_LOOSE = ("contract", "nsz")  # a product and a sum may fuse


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"floats{width}")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Vector) -> None:
        super().__init__(manager, kind, ir.VectorType(_FLOAT, kind.width))


def _spread(context: Any, builder: Any, value: Any, kind: Any, width: int) -> Any:
    if isinstance(kind, _Vector):
        return value
    empty = ir.Constant(ir.VectorType(_FLOAT, width), None)
    first = builder.insert_element(empty, context.cast(builder, value, kind, types.float32), _INDEX(0))
    return builder.shuffle_vector(first, empty, ir.Constant(ir.VectorType(_INDEX, width), None))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, width: int) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    start = context.cast(builder, arguments[1], signature.args[1], types.intp)
    item = _FLOAT if signature.args[0].dtype == types.float32 else _HALF
    return builder.bitcast(builder.gep(data, [start]), ir.VectorType(item, width).as_pointer())


def _holds_floats(array: Any) -> bool:
    return isinstance(array, types.Array) and array.layout == "C" and array.dtype in (types.float32, types.uint16)


def _from_halves(builder: Any, halves: Any) -> Any:
    """As `half_floats.as_floats`."""
    each = _constants(halves.type.count)
    bits = builder.zext(halves, each(0).type)
    size = builder.and_(bits, each(SIZE))
    moved = builder.add(builder.shl(size, each(DROPPED)), each(OFFSET))
    moved = builder.select(builder.icmp_signed("==", size, each(0)), each(0), moved)
    sign = builder.shl(builder.and_(bits, each(SIGN)), each(16))
    return builder.bitcast(builder.or_(moved, sign), ir.VectorType(_FLOAT, halves.type.count))


def _to_halves(builder: Any, floats: Any) -> Any:
    """As `half_floats.as_stored`."""
    each = _constants(floats.type.count)
    bits = builder.bitcast(floats, each(0).type)
    rounded = builder.add(builder.and_(bits, each(0x7FFFFFFF)), each((1 << DROPPED - 1) - OFFSET))
    size = builder.ashr(rounded, each(DROPPED))
    size = builder.select(builder.icmp_signed(">", size, each(0)), size, each(0))
    size = builder.select(builder.icmp_signed("<", size, each(SIZE)), size, each(SIZE))
    sign = builder.and_(builder.lshr(bits, each(16)), each(SIGN))
    return builder.trunc(builder.or_(size, sign), ir.VectorType(_HALF, floats.type.count))


def _constants(width: int) -> Callable[[int], Any]:
    return lambda number: ir.Constant(ir.VectorType(_INDEX, width), [number] * width)


def _load(_: Any, array: Any, start: Any, width: Any) -> Any:
    if not (_holds_floats(array) and isinstance(width, types.IntegerLiteral)):
        return None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, width.literal_value)
        vector = builder.load(address, align=array.dtype.bitwidth // 8)
        return vector if array.dtype == types.float32 else _from_halves(builder, vector)

    return _Vector(width.literal_value)(array, start, width), generate


def _store(_: Any, array: Any, start: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        stored = arguments[2] if array.dtype == types.float32 else _to_halves(builder, arguments[2])
        address = _address(context, builder, signature, arguments, vector.width)
        builder.store(stored, address, align=array.dtype.bitwidth // 8)
        return context.get_dummy_value()

    return (types.none(array, start, vector), generate) if _holds_floats(array) else None


def _filled(_: Any, number: Any, width: Any) -> Any:
    if not isinstance(width, types.IntegerLiteral):
        return None
    return _Vector(width.literal_value)(number, width), lambda context, builder, _, arguments: _spread(
        context, builder, arguments[0], number, width.literal_value
    )


def _total(_: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(_FLOAT, [_FLOAT, arguments[0].type])
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.fadd.v{vector.width}f32")
        return builder.call(function, [_FLOAT(0), arguments[0]], fastmath=("reassoc", "nsz"))

    return types.float32(vector), generate


def _transposed(_: Any, rows: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def mixed(pairs: list[tuple[Any, Any]], low: list[int], step: int) -> list[Any]:
            orders = [ir.Constant(ir.VectorType(_INDEX, 8), [lane + up for lane in low]) for up in (0, step)]
            return [builder.shuffle_vector(*pair, order) for pair in pairs for order in orders]

        # Three rounds of the shuffles that AVX2 has single instructions for.
        lanes = cgutils.unpack_tuple(builder, arguments[0])
        lanes = mixed([(lanes[nth], lanes[nth + 1]) for nth in (0, 2, 4, 6)], [0, 8, 1, 9, 4, 12, 5, 13], 2)
        lanes = mixed([(lanes[nth], lanes[nth + 2]) for nth in (0, 1, 4, 5)], [0, 1, 8, 9, 4, 5, 12, 13], 2)
        lanes = mixed([(lanes[nth], lanes[nth + 4]) for nth in range(4)], [0, 1, 2, 3, 8, 9, 10, 11], 4)
        return context.make_tuple(builder, rows, lanes[::2] + lanes[1::2])

    return rows(rows), generate


def _pairwise(emit: Callable[[Any, Any, Any], Any]) -> Any:
    def declare(_: Any, left: Any, right: Any) -> Any:
        result = left if isinstance(left, _Vector) else right

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            pair = zip(arguments, signature.args, strict=True)
            return emit(builder, *[_spread(context, builder, value, kind, result.width) for value, kind in pair])

        return result(left, right), generate

    return intrinsic(declare)


def _allow(instruction: str, *operators: Callable[..., Any]) -> None:
    apply = _pairwise(lambda builder, left, right: getattr(builder, instruction)(left, right, flags=_LOOSE))

    def choose(left: Any, right: Any) -> Any:
        if isinstance(left, _Vector) or isinstance(right, _Vector):
            return lambda left, right: apply(left, right)
        return None

    for each in operators:
        overload(each, strict=False, jit_options={"forceinline": True})(choose)


load: Any = intrinsic(prefer_literal=True)(_load)  # (array, start, width)
store: Any = intrinsic(_store)  # (array, start, vector)
filled: Any = intrinsic(prefer_literal=True)(_filled)  # (number, width)
total: Any = intrinsic(_total)  # the sum of a vector's lanes
transposed: Any = intrinsic(_transposed)  # a tuple of eight vectors of eight lanes
larger: Any = _pairwise(
    lambda builder, left, right: builder.select(builder.fcmp_ordered(">", left, right), left, right)
)
smaller: Any = _pairwise(
    lambda builder, left, right: builder.select(builder.fcmp_ordered("<", left, right), left, right)
)

_allow("fadd", operator.add, operator.iadd)
_allow("fsub", operator.sub, operator.isub)
_allow("fmul", operator.mul, operator.imul)
_allow("fdiv", operator.truediv, operator.itruediv)
