#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace balls {

void forRanges(std::size_t count, std::size_t size,
               const std::function<void(std::size_t first, std::size_t end)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto takeRanges = [&] {
    for (std::size_t first = 0; (first = next.fetch_add(size)) < count;)
      work(first, std::min(first + size, count));
  };
  std::vector<std::future<void>> others;
  const std::size_t threads =
      std::min<std::size_t>(std::thread::hardware_concurrency(), (count + size - 1) / size);
  for (std::size_t k = 1; k < threads; ++k) others.push_back(std::async(std::launch::async, takeRanges));
  takeRanges();
  for (auto& other : others) other.get();
}

}  // namespace balls
