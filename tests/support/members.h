// The members of any plain struct, found by the compiler, so that no list of them can fall behind.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>

namespace accel {

struct Anything {
  // Const, so that it does not tie with the constructor by which an optional takes anything too.
  template <class Value>
  operator Value() const;
};

// Too few values are the point here.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
template <class Struct, class... Values>
auto takes(int) -> decltype(Struct{Values()...}, std::true_type());
#pragma GCC diagnostic pop
template <class Struct, class... Values>
std::false_type takes(...);

// The most values from which it can be made.
template <class Struct, class... Values>
constexpr std::size_t count_members() {
  if constexpr (decltype(takes<Struct, Values..., Anything>(0))::value) {
    return count_members<Struct, Values..., Anything>();
  } else {
    return sizeof...(Values);
  }
}

// A tuple of references. A struct with more members than there are lines here does not compile.
template <class Struct>
auto members_of(Struct& value) {
#define ACCEL_MEMBERS(count, ...)                     \
  if constexpr (count_members<Struct>() == (count)) { \
    auto& [__VA_ARGS__] = value;                      \
    return std::tie(__VA_ARGS__);                     \
  }
  ACCEL_MEMBERS(1, a)
  ACCEL_MEMBERS(2, a, b)
  ACCEL_MEMBERS(3, a, b, c)
  ACCEL_MEMBERS(4, a, b, c, d)
  ACCEL_MEMBERS(5, a, b, c, d, e)
  ACCEL_MEMBERS(6, a, b, c, d, e, f)
  ACCEL_MEMBERS(7, a, b, c, d, e, f, g)
  ACCEL_MEMBERS(8, a, b, c, d, e, f, g, h)
  ACCEL_MEMBERS(9, a, b, c, d, e, f, g, h, i)
  ACCEL_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
  ACCEL_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
  ACCEL_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  ACCEL_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  ACCEL_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  ACCEL_MEMBERS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  ACCEL_MEMBERS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  ACCEL_MEMBERS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  ACCEL_MEMBERS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  ACCEL_MEMBERS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  ACCEL_MEMBERS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
  ACCEL_MEMBERS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
  ACCEL_MEMBERS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
  ACCEL_MEMBERS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
  ACCEL_MEMBERS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
  ACCEL_MEMBERS(25, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y)
  ACCEL_MEMBERS(26, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z)
  ACCEL_MEMBERS(27, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, Aa)
  ACCEL_MEMBERS(28, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, Aa, Ab)
  ACCEL_MEMBERS(29, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, Aa, Ab, Ac)
  ACCEL_MEMBERS(30, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, Aa, Ab, Ac, Ad)
  ACCEL_MEMBERS(31, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, Aa, Ab, Ac, Ad, Ae)
  ACCEL_MEMBERS(32, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, Aa, Ab, Ac, Ad, Ae,
                Af)
  ACCEL_MEMBERS(33, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, Aa, Ab, Ac, Ad, Ae,
                Af, Ag)
  ACCEL_MEMBERS(34, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, Aa, Ab, Ac, Ad, Ae,
                Af, Ag, Ah)
  ACCEL_MEMBERS(35, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, Aa, Ab, Ac, Ad, Ae,
                Af, Ag, Ah, Ai)
  ACCEL_MEMBERS(36, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, Aa, Ab, Ac, Ad, Ae,
                Af, Ag, Ah, Ai, Aj)
#undef ACCEL_MEMBERS
}

}  // namespace accel
