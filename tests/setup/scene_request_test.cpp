#include <gtest/gtest.h>

#include "run/scene_request.hpp"

namespace balls::test {

TEST(SceneRequest, AGpuGetsNoMoreBallsThanItCanShow) {
  const auto countOn = [](std::uint64_t shown) {
    return sceneFor({.scene = "zoom-out"}, "", [=] { return shown; }).count();
  };
  EXPECT_EQ(countOn(0), sceneFor({.scene = "zoom-out"}).count());
  EXPECT_EQ(countOn(250'000), 250'000);
  EXPECT_EQ(countOn(13'000'000), 10'000'000);
}

}  // namespace balls::test
