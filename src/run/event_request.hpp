#pragma once

#include <filesystem>
#include <vector>

#include "rays/trace_options.hpp"

namespace balls {

struct EventRequest {
  std::filesystem::path folder{};  ///< empty for the totals alone
  TraceOptions trace{};
  bool writesBalls = false;

  /// Of the folder, and all that goes in it.
  [[nodiscard]] std::vector<std::filesystem::path> paths() const;
};

}  // namespace balls
