#include "compute/scan.hpp"

#include <numeric>

#include "fixture.hpp"

namespace balls::test {

TEST(Scan, MatchesTheHostAndClearsItsCounts) {
  Scan scan(device());
  Random random(1, 0);
  for (const std::size_t size : {1, 7, 8, 9, 1024, 4097, 300'001, 33}) {
    std::vector<std::uint32_t> counts(size + 1);
    for (std::size_t i = 0; i < size; ++i) counts[i] = static_cast<std::uint32_t>(9 * random.uniform());
    scan.resize(size);
    scan.counts().write(counts);
    scan.run();
    std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), 0U);
    EXPECT_TRUE(scan.starts().read(size + 1) == counts) << size;
    EXPECT_TRUE(scan.counts().read(size) == std::vector<std::uint32_t>(size)) << size;
  }
}

TEST(Kernel, ABuildErrorNamesTheFile) {
  const std::string error =
      errorOf([] { Kernel(device(), "compute/pass.cl", "pass", "#define values 1").run({}, 0); });
  EXPECT_THAT(error, testing::HasSubstr("kernels/compute/pass.cl:4"));
}

}  // namespace balls::test
