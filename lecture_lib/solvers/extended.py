"""Matrix products with more than float64's precision, from float64 operations alone.

Each factor is cut into slices of about 20 bits on a fixed grid. Products of such slices, and
their sums, fit in 53 bits, so the ordinary matrix product computes them with no rounding at all.
"""

from lecture_lib.arguments import Array


def add(large: Array, small: Array) -> tuple[Array, Array]:
    """The rounded sum, and what the rounding lost."""
    total = large + small
    return total, large - total + small


class Sliced:
    """A matrix A with no entry above `bound`. Each level of `depth` adds about 6 digits."""

    def __init__(self, A: Array, bound: float, depth: int = 2) -> None:
        self.bits = (50 - max(A.shape).bit_length()) // 2
        self.depth = depth
        heads, tails = self._cut(A, bound)
        self.slices = [*heads, tails[-1]]

    def times(self, B: Array) -> tuple[Array, Array]:
        """A @ B, as the rounded product and what the rounding lost."""
        return self._product(self.slices, B)

    def transposed_times(self, B: Array) -> tuple[Array, Array]:
        """As `times`, for Aᵀ @ B."""
        return self._product([part.T for part in self.slices], B)

    def _product(self, slices: list[Array], B: Array) -> tuple[Array, Array]:
        heads, tails = self._cut(B, abs(B).max(axis=0))
        high = slices[0].dot(heads[0])
        losses = []
        for level in range(1, self.depth + 1):
            # Only the last level, which collects all that remains, is rounded.
            factors = heads if level < self.depth else tails
            term = slices[0].dot(factors[level])
            for i in range(1, level + 1):
                term += slices[i].dot(factors[level - i])
            high, lost = add(high, term)
            losses.append(lost)
        return high, sum(losses[1:], losses[0])

    def _cut(self, A: Array, bound: Array | float) -> tuple[list[Array], list[Array]]:
        """The leading slices of A, and what remains of A before and after each."""
        heads, tails = [], [A]
        for level in range(1, self.depth + 1):
            big = bound * 2.0 ** (53 - level * self.bits)
            heads.append(tails[-1] + big - big)  # Adding `big` rounds away the low bits.
            tails.append(tails[-1] - heads[-1])
        return heads, tails
