"""Values wider than a word, for compiled code. They are plain LLVM types, so every CPU gets the same results.

A `Vector` has up to 64 *lanes* of one integer type. A `MASK` is one unsigned number of 128 bits, which also has a truth
value and suits the functions of `bits`. Both take + − * & | ^ << >> ~ and unary −. These act lane by lane and wrap
round, and a shift must be by less than the bits of a lane. An integer beside a vector stands for a vector full of it.
Comparing vectors by <, > or != gives a *selection*: an int64 whose bit i says whether that holds in lane i.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, lower_cast, models, register_model

from puzzletables.compiled.bits import Lowering

Lanes: TypeAlias = Any
Mask: TypeAlias = Any
"""For annotating compiled code."""

MASK_BITS = 128
_CACHE_LINE = 64
_WORD = ir.IntType(64)


class _Wide(types.Type):
    """In memory it is `width` items of `dtype`. Numba's casting rules do not know it, so none is narrowed unseen."""

    def __init__(self, name: str, dtype: Any, width: int, llvm: Any) -> None:
        self.dtype, self.width, self.llvm = dtype, width, llvm
        super().__init__(name)


class Vector(_Wide):
    """The type of the vectors with `width` lanes of a NumPy integer type."""

    def __init__(self, dtype: type[np.integer], width: int) -> None:
        lane = from_dtype(np.dtype(dtype))
        if not isinstance(lane, types.Integer) or not 0 < width <= 64:
            raise ValueError(f"a vector has 1 to 64 lanes of integers, not {width} of {lane}")
        super().__init__(f"Vector({lane}, {width})", lane, width, ir.VectorType(ir.IntType(lane.bitwidth), width))


MASK = _Wide("Mask", types.uint64, 2, ir.IntType(MASK_BITS))
MASK.bitwidth = MASK_BITS  # `bits` asks for this, and for the cast of a count of bits to int64
lower_cast(_Wide, types.int64)(lambda _context, builder, _source, _target, count: builder.trunc(count, _WORD))
for _class in (_Wide, Vector):
    register_model(_class)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))


def aligned_zeros(shape: tuple[int, ...], dtype: type) -> np.ndarray:
    """Zeros that start on a cache line, where vectors load fastest."""
    length = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(length + _CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % _CACHE_LINE :][:length].view(dtype).reshape(shape)


def accessors(kind: _Wide, stride: int | None = None) -> tuple[Any, Any]:
    """`load(array, i)` and `store(array, i, value)`, for contiguous arrays taken as flat. Nothing checks bounds.

    Value i starts at item i × stride. By default the values lie end to end.
    """

    def address(context: Any, builder: Any, array: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        item = builder.mul(arguments[1], _WORD(stride or kind.width))
        return builder.bitcast(builder.gep(data, [item]), kind.llvm.as_pointer())

    def suits(array: Any) -> bool:
        return array.dtype == kind.dtype and array.layout == "C"

    @intrinsic
    def load(_typing: Any, array: Any, _i: Any) -> Lowering | None:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return builder.load(address(context, builder, array, arguments), align=1, typ=kind.llvm)

        return (kind(array, types.int64), emit) if suits(array) else None

    @intrinsic
    def store(_typing: Any, array: Any, _i: Any, _value: Any) -> Lowering | None:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            builder.store(arguments[2], address(context, builder, array, arguments), align=1)
            return context.get_dummy_value()

        return (types.none(array, types.int64, kind), emit) if suits(array) else None

    return load, store


def _convert(context: Any, builder: Any, value: Any, source: Any, target: _Wide) -> Any:
    if source == target:
        return value
    if isinstance(source, Vector):
        if source.dtype.bitwidth > target.dtype.bitwidth:
            return builder.trunc(value, target.llvm)
        return (builder.sext if source.dtype.signed else builder.zext)(value, target.llvm)
    value = context.cast(builder, value, source, target.dtype)
    if target == MASK:
        return builder.zext(value, MASK.llvm)
    first = builder.insert_element(target.llvm(None), value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, target.width)(None))


@intrinsic
def convert(_typing: Any, kind: Any, source: Any) -> Lowering:
    """A word as a mask, a number in every lane, or a vector in lanes of another type, as by NumPy's `astype`."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return _convert(context, builder, arguments[1], source, kind.instance_type)

    return kind.instance_type(kind, source), emit


def _operation(symbol: Any, emit: Callable[..., Any], result: Any = None) -> None:
    """Teach Numba `symbol` for operands of one wide type, or integers beside it. By default it returns that type.

    `emit` gets the builder, that type, and the operands converted to it.
    """

    def kind_of(operands: Any) -> Any:
        kinds = {operand for operand in operands if not isinstance(operand, types.Integer)}
        return kind if len(kinds) == 1 and isinstance(kind := kinds.pop(), _Wide) else None

    class Typing(AbstractTemplate):
        key = symbol

        def generic(self, operands: Any, _keywords: Any) -> Any:
            kind = kind_of(operands)
            return None if kind is None else (kind if result is None else result)(*operands)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind, operands = kind_of(signature.args), zip(values, signature.args, strict=True)
        return emit(builder, kind, *(_convert(context, builder, value, source, kind) for value, source in operands))

    infer_global(symbol, types.Function(Typing))
    for operands in ((_Wide,), (_Wide, _Wide), (_Wide, types.Integer), (types.Integer, _Wide)):
        lower_builtin(symbol, *operands)(lower)


def _function(result: Any = None) -> Callable[[Callable[..., Any]], Any]:
    """An `_operation` with a name of its own. Compiled code calls it with the operands alone."""

    def register(emit: Callable[..., Any]) -> Any:
        _operation(emit, emit, result)
        return emit

    return register


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    signature = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}"), values)


def _spelt(name: str, kind: Vector) -> str:
    """LLVM's name of an intrinsic for one type of vector. A ? stands for its sign."""
    return f"{name.replace('?', 's' if kind.dtype.signed else 'u')}.v{kind.width}i{kind.dtype.bitwidth}"


def _reduce(builder: Any, name: str, kind: Vector, lanes: Any) -> Any:
    lane = _call(builder, _spelt(f"vector.reduce.{name}", kind), kind.llvm.element, lanes)
    return (builder.sext if kind.dtype.signed else builder.zext)(lane, _WORD)


def _compare(builder: Any, relation: str, kind: Vector, left: Any, right: Any) -> Any:
    holds = (builder.icmp_signed if kind.dtype.signed else builder.icmp_unsigned)(relation, left, right)
    return builder.zext(builder.bitcast(holds, ir.IntType(kind.width)), _WORD)


_operation(operator.add, lambda b, _, x, y: b.add(x, y))
_operation(operator.sub, lambda b, _, x, y: b.sub(x, y))
_operation(operator.mul, lambda b, _, x, y: b.mul(x, y))
_operation(operator.and_, lambda b, _, x, y: b.and_(x, y))
_operation(operator.or_, lambda b, _, x, y: b.or_(x, y))
_operation(operator.xor, lambda b, _, x, y: b.xor(x, y))
_operation(operator.lshift, lambda b, _, x, y: b.shl(x, y))
_operation(operator.rshift, lambda b, kind, x, y: b.ashr(x, y) if kind.dtype.signed else b.lshr(x, y))
_operation(operator.invert, lambda b, _, x: b.not_(x))
_operation(operator.neg, lambda b, _, x: b.sub(x.type(None), x))
_operation(operator.lt, lambda b, kind, x, y: _compare(b, "<", kind, x, y), types.int64)
_operation(operator.gt, lambda b, kind, x, y: _compare(b, ">", kind, x, y), types.int64)
_operation(operator.ne, lambda b, kind, x, y: _compare(b, "!=", kind, x, y), types.int64)
_operation(bool, lambda b, _, mask: b.icmp_unsigned("!=", mask, MASK.llvm(0)), types.boolean)


@_function()
def backwards(builder: Any, _kind: _Wide, mask: Any) -> Any:
    """A mask with its bits in the opposite order."""
    return _call(builder, f"bitreverse.i{MASK_BITS}", MASK.llvm, mask)


@_function()
def smaller(builder: Any, kind: Vector, left: Any, right: Any) -> Any:
    """The smaller of two vectors, lane by lane."""
    return _call(builder, _spelt("?min", kind), kind.llvm, left, right)


@_function()
def larger(builder: Any, kind: Vector, left: Any, right: Any) -> Any:
    """The larger of two vectors, lane by lane."""
    return _call(builder, _spelt("?max", kind), kind.llvm, left, right)


@_function()
def minus(builder: Any, kind: Vector, left: Any, right: Any) -> Any:
    """A difference that stops at the ends of a lane's range, where − would wrap round."""
    return _call(builder, _spelt("?sub.sat", kind), kind.llvm, left, right)


@_function()
def bit_counts(builder: Any, kind: Vector, lanes: Any) -> Any:
    """How many bits are set in each lane."""
    return _call(builder, _spelt("ctpop", kind), kind.llvm, lanes)


@_function(types.int64)
def largest(builder: Any, kind: Vector, lanes: Any) -> Any:
    """The largest lane."""
    return _reduce(builder, "?max", kind, lanes)


@_function(types.int64)
def lane_sum(builder: Any, kind: Vector, lanes: Any) -> Any:
    """The sum of the lanes. It wraps round as a lane does."""
    return _reduce(builder, "add", kind, lanes)


@intrinsic
def only(_typing: Any, kind: Any, _selection: Any) -> Lowering:
    """A vector's selected lanes, and zero in the others."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        bits = builder.trunc(arguments[1], ir.IntType(kind.width))
        selected = builder.bitcast(bits, ir.VectorType(cgutils.bool_t, kind.width))
        return builder.select(selected, arguments[0], kind.llvm(None))

    return kind(kind, types.int64), emit


@intrinsic
def reordered(_typing: Any, kind: Any, _order: Any) -> Lowering:
    """Lane i of the result is lane order[i] of a vector."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        _triple, _cpu, features = context.codegen().magic_tuple()
        if (kind.width, kind.dtype.bitwidth) == (8, 32) and "+avx2" in features.split(","):
            return _call(builder, "x86.avx2.permd", kind.llvm, *arguments)  # LLVM does not find it in the form below
        (lanes, order), result = arguments, kind.llvm(None)
        for i in map(cgutils.int32_t, range(kind.width)):
            lane = builder.extract_element(lanes, builder.extract_element(order, i))
            result = builder.insert_element(result, lane, i)
        return result

    return kind(kind, kind), emit
