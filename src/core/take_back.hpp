// Undoes a change from `before` to `after`, in a value that may have been edited since. The edits stay.
#pragma once

#include <algorithm>
#include <vector>

namespace balls {

template <typename Part>
void takeBack(Part& now, const Part& after, const Part& before) {
  if (now == after) now = before;
}

/// Part by part, as far as those can still be told apart.
template <typename Part>
void takeBack(std::vector<Part>& now, const std::vector<Part>& after, const std::vector<Part>& before) {
  if (now.size() < after.size()) return;
  if (before.size() == after.size()) {
    for (std::size_t index = 0; index < before.size(); ++index)
      takeBack(now[index], after[index], before[index]);
  } else if (std::equal(after.begin(), after.end(), now.begin())) {
    now.insert(now.erase(now.begin(), now.begin() + std::ssize(after)), before.begin(), before.end());
  }
}

}  // namespace balls
