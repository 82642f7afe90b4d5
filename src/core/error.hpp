#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace balls {

/// A failure that the user can act on. The message names the cause and, where there is one, the way out.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace balls
