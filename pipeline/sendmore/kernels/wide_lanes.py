"""Operations on `LANES` 16-bit numbers at once, as `lanes` has them for bytes. They wrap around."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from sendmore.kernels.lanes import LANES, address_in, instruction, spread

WideLanes = Any  # exists only inside kernels

_NUMBERS = types.uint16[::1]
_NUMBER = ir.IntType(16)
_VECTOR = ir.VectorType(_NUMBER, LANES)


class _WideType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="WideLanes")


class _WideModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


register_model(_WideType)(_WideModel)
_wide = _WideType()


@instruction(_wide(_NUMBERS, types.int64))
def load_wide(builder: Any, array: Any, start: Any) -> Any:
    """`array[start : start + LANES]`, unchecked."""
    return builder.load(address_in(builder, array, start, _VECTOR), align=2)


@instruction(_wide(_NUMBERS, types.int64, _wide))
def store_wide(builder: Any, array: Any, start: Any, lanes: Any) -> Any:
    """`array[start : start + LANES] = lanes`, unchecked."""
    builder.store(lanes, address_in(builder, array, start, _VECTOR), align=2)
    return lanes


@instruction(_wide(types.int64))
def fill_wide(builder: Any, value: Any) -> Any:
    """The low 16 bits of `value` in every lane."""
    return spread(builder, builder.trunc(value, _NUMBER))


@instruction(_wide(_wide, _wide, _wide))
def multiply_add(builder: Any, left: Any, right: Any, extra: Any) -> Any:
    """`left * right + extra`, lane by lane."""
    return builder.add(builder.mul(left, right), extra)


@instruction(types.uint64(_wide, _wide, _wide))
def product_lanes(builder: Any, left: Any, right: Any, product: Any) -> Any:
    """A bit for each lane in which `left * right` is `product`."""
    are_equal = builder.icmp_unsigned("==", builder.mul(left, right), product)
    return builder.bitcast(are_equal, ir.IntType(LANES))
