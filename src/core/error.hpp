#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>
#include <string>
#include <utility>

#include "core/printable.hpp"

namespace balls {

/// A failure that the user can act on. The message names the cause and, where there is one, the way out.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(printable(abridged(fmt::format(format, std::forward<Args>(args)...)))) {}

 private:
  // A message may quote its input, which may be huge.
  static std::string abridged(std::string text) {
    constexpr std::size_t kept = 4000;
    return text.size() > 2 * kept ? text.replace(kept, text.size() - 2 * kept, " [...] ") : text;
  }
};

}  // namespace balls
