#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "core/stopwatch.hpp"
#include "platform/host.hpp"

namespace balls {

/// On stderr. A terminal gets one line that rewrites itself; a log gets a new line now and then.
class ProgressBar {
 public:
  void show(double fraction, std::string_view detail, bool isLast) {
    if (!isLast && sinceLine_.seconds() < (terminal_ ? 0.1 : 5)) return;
    constexpr int width = 24;
    const auto filled = static_cast<std::size_t>(width * std::clamp(fraction, 0.0, 1.0));
    fmt::print(stderr, "{}[{:<{}}] {:3.0f}%  {}{}", terminal_ ? "\r\033[K" : "", std::string(filled, '#'),
               width, 100 * fraction, detail, terminal_ && !isLast ? "" : "\n");
    sinceLine_ = {};
  }

 private:
  bool terminal_ = stderrIsTerminal();
  Stopwatch sinceLine_;
};

}  // namespace balls
