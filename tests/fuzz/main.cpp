// libFuzzer's entry. BALLS_READER names the reader: badge, csv, gsd, midi, npy, picture, run, scene,
// snapshot or sum.
#include <cstdlib>

#include "core/error.hpp"
#include "fuzz/readers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace balls;
  static Device& device = *new Device(chooseDevice());  // outlives the driver's own clean-up
  const char* chosen = std::getenv("BALLS_READER");
  const std::string_view reader = chosen != nullptr ? chosen : "scene";
  try {
    if (reader == "badge") test::tryBadge({data, size});
    if (reader == "csv") test::tryCsv({data, size});
    if (reader == "gsd") test::tryGsd({data, size});
    if (reader == "midi") test::tryMidi({data, size});
    if (reader == "npy") test::tryNpy({data, size});
    if (reader == "picture") test::tryPicture({data, size});
    if (reader == "run") test::tryRunRecord({data, size});
    if (reader == "scene") test::tryScene(device, {data, size});
    if (reader == "snapshot") test::trySnapshot(device, {data, size});
    if (reader == "sum") test::trySum({data, size});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
