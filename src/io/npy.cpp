#include "io/npy.hpp"

#include "core/parse.hpp"

namespace balls {
namespace {

constexpr std::string_view magic{"\x93NUMPY\x01\x00", 8};
constexpr std::size_t prefixSize = magic.size() + 2;

std::string_view between(std::string_view text, std::string_view before, char after) {
  const auto start = text.find(before);
  const auto end = start == std::string_view::npos ? start : text.find(after, start + before.size());
  if (end == std::string_view::npos) throw Error("its header is not NumPy's");
  return text.substr(start + before.size(), end - start - before.size());
}

}  // namespace

std::string encodeNpy(const Array& array) {
  std::string header = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}", array.type,
                                   fmt::join(array.shape, ", "), array.shape.size() == 1 ? "," : "");
  header.append(63 - (prefixSize + header.size()) % 64, ' ') += '\n';
  return fmt::format("{}{}{}{}", magic, static_cast<char>(header.size() & 255),
                     static_cast<char>(header.size() >> 8), header) +
         array.bytes;
}

Array decodeNpy(std::string bytes) {
  if (!bytes.starts_with(magic) || bytes.size() < prefixSize) throw Error("it is not a NumPy array");
  const std::size_t headerSize =
      static_cast<unsigned char>(bytes[8]) + 256U * static_cast<unsigned char>(bytes[9]);
  const std::string header = bytes.substr(prefixSize, headerSize);
  Array array{std::string(between(header, "'descr': '", '\''))};
  if (array.type.size() < 3 || between(header, "'fortran_order': ", ',') != "False")
    throw Error("it is not a plain array");

  auto size =
      static_cast<double>(parseCount(array.type.substr(2), UINT32_MAX)) * (array.type[1] == 'U' ? 4 : 1);
  for (std::string_view lengths = between(header, "'shape': (", ')'); !trimmed(lengths).empty();) {
    const std::size_t comma = std::min(lengths.find(','), lengths.size());
    size *= static_cast<double>(array.shape.emplace_back(parseCount(lengths.substr(0, comma), UINT64_MAX)));
    lengths.remove_prefix(std::min(comma + 1, lengths.size()));
  }
  array.bytes = std::move(bytes.erase(0, prefixSize + headerSize));
  if (size != static_cast<double>(array.bytes.size())) throw Error("its length does not match its shape");
  return array;
}

}  // namespace balls
