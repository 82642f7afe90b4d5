#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/stopwatch.hpp"
#include "platform/console.hpp"

namespace balls {

/// On stderr. A terminal gets one line that rewrites itself; a log gets a new line now and then.
class ProgressBar {
 public:
  void show(double fraction, std::string_view detail, bool isLast) {
    if (fraction <= 0 || !first_) {
      first_ = fraction;
      sinceFirst_ = {};
    }
    if (!isLast && sinceLine_.seconds() < (terminal_ ? 0.1 : 5)) return;
    constexpr int width = 24;
    const double share = std::clamp(fraction, 0.0, 1.0);
    const auto filled = static_cast<std::size_t>(width * share);
    clearProgressLine();
    tell("[{:<{}}] {:3.0f}%  {}{}{}", std::string(filled, '#'), width, 100 * share, detail,
         isLast ? "" : timeLeft(fraction), terminal_ && !isLast ? "" : "\n");
    sinceLine_ = {};
  }

 private:
  // By the pace since the first progress, which leaves out the start's costs.
  [[nodiscard]] std::string timeLeft(double fraction) const {
    if (!(fraction > *first_ && fraction < 1) || sinceFirst_.seconds() < 1) return "";
    const auto left =
        std::llround(std::min(sinceFirst_.seconds() * (1 - fraction) / (fraction - *first_), 1e9));
    if (left < 90) return fmt::format(", {} s left", left);
    return left < 5400 ? fmt::format(", {} min left", (left + 30) / 60)
                       : fmt::format(", {} h left", (left + 1800) / 3600);
  }

  std::optional<double> first_;
  Stopwatch sinceFirst_;
  bool terminal_ = stderrIsTerminal();
  Stopwatch sinceLine_;
};

}  // namespace balls
