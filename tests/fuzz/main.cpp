// libFuzzer's entry. BALLS_READER names the reader: csv, gsd, npy, run, scene or snapshot.
#include <cstdlib>

#include "core/error.hpp"
#include "fuzz/readers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace balls;
  static Device& device = *new Device(chooseDevice());  // outlives the driver's own clean-up
  const char* chosen = std::getenv("BALLS_READER");
  const std::string_view reader = chosen != nullptr ? chosen : "scene";
  try {
    if (reader == "csv") test::tryCsv({data, size});
    if (reader == "gsd") test::tryGsd({data, size});
    if (reader == "npy") test::tryNpy({data, size});
    if (reader == "run") test::tryRunRecord({data, size});
    if (reader == "scene") test::tryScene(device, {data, size});
    if (reader == "snapshot") test::trySnapshot(device, {data, size});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
