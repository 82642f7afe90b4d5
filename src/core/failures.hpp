#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace balls {

/// For tasks of which each must be tried, whatever becomes of the others.
class Failures {
 public:
  void add(const std::string& message) {
    if (std::ranges::find(messages_, message) == messages_.end()) messages_.push_back(message);
  }

  void attempt(const std::function<void()>& task) {
    try {
      task();
    } catch (const std::bad_alloc&) {
      add("this computer ran out of memory. Try fewer balls");
    } catch (const std::exception& error) {
      add(error.what());
    }
  }

  [[nodiscard]] bool empty() const { return messages_.empty(); }
  /// Throws one Error, with a line for each, if there were any.
  void raise() const {
    if (!messages_.empty()) throw Error("{}", fmt::join(messages_, "\nballs: "));
  }

 private:
  std::vector<std::string> messages_;
};

}  // namespace balls
