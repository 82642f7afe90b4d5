// A short, seeded stand-in for libFuzzer.
#include "fuzz/readers.hpp"

#include "fixture.hpp"
#include "io/npy.hpp"
#include "io/scene_file.hpp"

namespace balls::test {
namespace {

// Changes a few bytes many times over, and expects that some results are read and some refused.
void survivesDamage(const std::string& good, std::string_view letters, int trials,
                    const std::function<void(std::string_view)>& read) {
  Random random(1, 0);
  const auto below = [&](std::size_t size) {
    return static_cast<std::size_t>(random.uniform() * static_cast<double>(size));
  };
  int refused = 0;
  for (int trial = 0; trial < trials; ++trial) {
    std::string bytes = good;
    for (int edit = 0; edit <= trial % 3; ++edit) {
      bytes[below(bytes.size())] =
          letters.empty() ? static_cast<char>(below(256)) : letters[below(letters.size())];
    }
    refused += errorOf([&] { read(bytes); }) == "no error" ? 0 : 1;
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, trials);
}

}  // namespace

TEST(Readers, ADamagedCsvIsReadOrRefused) {
  survivesDamage("A title\nid;x;\"y\";colour\r\n0;1,5;2;#ff0000\r\n1;3;4e1;-1\r\n", ",;\"\n\t #-e.019", 3000,
                 tryCsv);
}

TEST(Readers, ADamagedArrayIsReadOrRefused) {
  survivesDamage(encodeNpy(Array::of<float>(std::vector<glm::vec2>(5))), "", 3000, tryNpy);
}

TEST(Readers, ADamagedSceneIsReadOrRefused) {
  for (const char* name : {"cradle", "neutron-guide"}) {
    survivesDamage(builtInSceneText(name), "0123456789-e. ", 150,
                   [](std::string_view bytes) { tryScene(device(), bytes); });
  }
}

TEST(Readers, ADamagedSnapshotResumesOrIsRefused) {
  survivesDamage(std::string(4, '\1'), "", 150, [](std::string_view bytes) { trySnapshot(device(), bytes); });
}

}  // namespace balls::test
