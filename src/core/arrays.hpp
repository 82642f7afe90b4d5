#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace balls {

/// NumPy's name for a type of number, such as "<f4".
template <typename Number>
std::string typeCode() {
  static_assert(std::is_arithmetic_v<Number>);
  const char kind = std::is_floating_point_v<Number> ? 'f' : std::is_signed_v<Number> ? 'i' : 'u';
  return fmt::format("{}{}{}", sizeof(Number) == 1 ? '|' : '<', kind, sizeof(Number));
}

/// An array as NumPy stores it.
struct Array {
  std::string type;
  std::vector<std::uint64_t> shape;
  std::string bytes;

  /// Each row is one number, or a struct of several.
  template <typename Number, typename Row>
  static Array of(const std::vector<Row>& rows) {
    Array array{typeCode<Number>(),
                {rows.size()},
                {reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof(Row)}};
    constexpr std::size_t numberSize = sizeof(Number);
    if (sizeof(Row) != numberSize) array.shape.push_back(sizeof(Row) / numberSize);
    return array;
  }
};

using Arrays = std::map<std::string, Array, std::less<>>;

inline const Array& arrayNamed(const Arrays& arrays, std::string_view name) {
  const auto found = arrays.find(name);
  if (found == arrays.end()) throw Error("the array '{}' is missing", name);
  return found->second;
}

/// The inverse of Array::of. Throws Error if the array is missing, or of another kind.
template <typename Number, typename Row = Number>
std::vector<Row> rowsOf(const Arrays& arrays, std::string_view name) {
  const Array& array = arrayNamed(arrays, name);
  if (array.type != typeCode<Number>() || array.bytes.size() % sizeof(Row) != 0) {
    throw Error("the array '{}' has the wrong type or shape", name);
  }
  std::vector<Row> rows(array.bytes.size() / sizeof(Row));
  if (!rows.empty()) std::memcpy(static_cast<void*>(rows.data()), array.bytes.data(), array.bytes.size());
  return rows;
}

}  // namespace balls
