#include "core/printable.hpp"

#include <algorithm>

namespace balls {
namespace {

// In bytes of UTF-8, or 0 if the text starts with something harmless.
std::size_t controlLength(std::string_view text) {
  const auto startsWithin = [&](std::string_view first, std::string_view last) {
    const std::string_view start = text.substr(0, first.size());
    return start >= first && start <= last;
  };
  const auto letter = static_cast<unsigned char>(text.front());
  if (letter < 128) return (letter < ' ' && letter != '\n' && letter != '\t') || letter == 127 ? 1 : 0;
  if (startsWithin("\xC2\x80", "\xC2\x9F")) return 2;
  // U+202A to U+202E and U+2066 to U+2069 change the direction of writing.
  return startsWithin("\xE2\x80\xAA", "\xE2\x80\xAE") || startsWithin("\xE2\x81\xA6", "\xE2\x81\xA9") ? 3 : 0;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  shown.reserve(text.size());
  while (!text.empty()) {
    const std::size_t length = controlLength(text);
    shown += length > 0 ? ' ' : text.front();
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string onOneLine(std::string_view text) {
  std::string shown = printable(text);
  std::ranges::replace(shown, '\n', ' ');
  std::ranges::replace(shown, '\t', ' ');
  return shown;
}

}  // namespace balls
