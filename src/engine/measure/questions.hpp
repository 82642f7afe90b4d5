#pragma once

#include <algorithm>

#include "compute/buffer.hpp"
#include "layouts/questions.h"

namespace balls {

/// Has a kernel answer the questions of kernels/layouts/questions.h, with `groups` work-groups' sums for
/// each. It calls `launch(questions, their count, results)` for a batch at a time, and then `take(index of
/// the question, sums)` for each of the results.
template <typename Sums, typename Question>
void askInBatches(Device& device, const std::vector<Question>& questions, std::size_t groups,
                  const auto& launch, const auto& take) {
  constexpr std::size_t maxResults = 1 << 14;  // which keeps a launch short, and its results small
  const std::size_t most = std::max<std::size_t>(maxResults / groups, 1);
  for (std::size_t first = 0; first < questions.size(); first += most) {
    const Buffer<Question> batch(device, std::min(most, questions.size() - first));
    const Buffer<Sums> results(device, batch.size() * groups);
    batch.write(std::span(questions).subspan(first, batch.size()));
    launch(batch, batch.count(), results);
    for (std::size_t k = 0; const Sums& sums : results.read()) take(first + k++ / groups, sums);
  }
}

}  // namespace balls
