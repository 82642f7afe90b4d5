#include "core/sorted.hpp"

#include "fixture.hpp"

namespace balls::test {

TEST(Sorted, TheRankOfAnIdIsThatWhichAFullSearchGives) {
  for (std::uint32_t chosen = 0; chosen < 64; ++chosen) {
    std::vector<std::uint32_t> ids;
    for (std::uint32_t bit = 0; bit < 6; ++bit) {
      if ((chosen >> bit & 1) != 0) ids.push_back(bit + 1);
    }
    for (const std::uint32_t id : {0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U, UINT32_MAX})
      EXPECT_EQ(rankOfId(ids, id), rankAmong(ids, id)) << chosen << " " << id;
  }
}

}  // namespace balls::test
