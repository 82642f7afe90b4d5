// NumPy's .npy and .npz formats, for little-endian numbers in C order.
#pragma once

#include <algorithm>
#include <filesystem>

#include "core/arrays.hpp"

namespace balls {

/// An array with what `value`, a function or a member, gives for each of the rows.
template <typename Number, typename Rows, typename Value>
Array columnOf(const Rows& rows, const Value& value) {
  std::vector<std::remove_cvref_t<std::invoke_result_t<Value, const typename Rows::value_type&>>> values(
      rows.size());
  std::ranges::transform(rows, values.begin(), value);
  return Array::of<Number>(values);
}

std::string encodeNpy(const Array& array);
Array decodeNpy(std::string bytes);

/// As numpy.savez would, and atomically.
void writeNpz(const std::filesystem::path& path, Arrays arrays);

/// All of its arrays, or `only` one. Checks each against its checksum.
Arrays readNpz(const std::filesystem::path& path, std::string_view only = "");

}  // namespace balls
