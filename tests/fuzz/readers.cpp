#include "fuzz/readers.hpp"

#include <algorithm>
#include <sstream>

#include "core/sums.hpp"
#include "io/frames/gsd.hpp"
#include "io/npy.hpp"
#include "io/pictures/badge.hpp"
#include "io/pictures/scene_picture.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "io/sound/midi.hpp"
#include "io/tables/ball_csv.hpp"
#include "layouts/status.h"
#include "run/run_record.hpp"
#include "setup/scaling.hpp"
#include "setup/start.hpp"

namespace balls::test {
namespace {

void require(bool holds) {
  if (!holds) throw std::logic_error("what was read did not survive a round trip");
}

template <typename Read>
auto readAgain(const Read& read) {
  try {
    return read();
  } catch (const Error& error) {
    throw std::logic_error(error.what());
  }
}

constexpr std::string_view busyScene = R"(
world = { size = [8, 8], gravity = 5, restitution = 0.5, friction = 0.2 }
balls = [{ count = 40, radius = [0.1, 0.2], speed = 3, colour = "rainbow" }, { count = 1, radius = 1.2 }]
emitters = [{ region = [[1, 6], [7, 7]], rate = 50, radius = 0.1 }]
components = [{ shape = "box", position = [4, 2], size = [2, 0.2], rotate = 0.3 },
              { shape = "segment", points = [[0, 0.3], [2, 0.3]], scattering = "drain" },
              { shape = "arc", position = [6, 5], radius = 1, gap = 200, on-hit = { when = "leaves", spawn = true, wait = 0.1 } }]
)";

}  // namespace

void tryCsv(std::string_view bytes) {
  Warnings ignored;
  std::istringstream stream{std::string(bytes)};
  std::vector<Ball> balls = parseFrame(stream, {}, -1, ignored).balls;
  for (Ball& ball : balls) {
    ball.radius = std::max(ball.radius, 1e-9F);
    ball.mass = std::max(ball.mass, 1e-9F);
    ball.group = 0;
    if (!(glm::length(ball.position) < 1e30 && glm::length(ball.velocity) < 1e18 && ball.mass < 1e30))
      return;  // no world takes it
  }
  require(readAgain([&] { return parseBallCsv(ballCsvText(balls)); }) == balls);
}

void tryGsd(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  Warnings ignored;
  const BallFrame frame = parseGsd(stream, -1, ignored);
  require(
      std::ranges::all_of(frame.balls, [&](const Ball& ball) { return ball.group < frame.groups.size(); }));
}

void tryBadge(std::string_view bytes) {
  const Picture picture = decodeBadge(bytes);
  require(std::ssize(picture.pixels) == std::int64_t{picture.size.x} * picture.size.y);
}

void tryMidi(std::string_view bytes) {
  const std::vector<Chord> chords = parseMidi(bytes);
  require(readAgain([&] { return Tune{textOfChords(chords)}.chords(); }) == chords);
}

void tryPicture(std::string_view bytes) {
  const std::string text = sceneToToml(sceneInPicture(bytes, "picture"));
  require(sceneToToml(readAgain([&] { return parseScene(text, "again"); })) == text);
}

void trySum(std::string_view bytes) {
  std::ignore = toNumber(bytes);
  if (vectorAtAngle(bytes)) return;
  const double value = parseSum(bytes, -1e300, 1e300);
  require(readAgain([&] { return parseSum(fmt::to_string(value), -1e300, 1e300); }) == value);
}

void tryNpy(std::string_view bytes) {
  const Array array = decodeNpy(std::string(bytes));
  require(readAgain([&] { return decodeNpy(encodeNpy(array)); }).bytes == array.bytes);
}

void tryRunRecord(std::string_view bytes) {
  const std::string text = runRecordText(parseRunRecord(bytes));
  require(runRecordText(readAgain([&] { return parseRunRecord(text); })) == text);
}

void tryScene(Device& device, std::string_view bytes) {
  const Scene scene = parseScene(bytes, "scene");
  const std::string text = sceneToToml(scene);
  require(sceneToToml(readAgain([&] { return parseScene(text, "again"); })) == text);
  const bool floods = std::ranges::any_of(scene.apparatus.emitters,
                                          [](const Emitter& emitter) { return emitter.rate > 1e4; });
  if (scene.count() > 400 || floods || text.find(".cl") != std::string::npos) return;
  startScene(device, scaled(scene, {}))->step(2);
}

void trySnapshot(Device& device, std::string_view bytes) {
  static const Scene good = [&] {
    Scene scene = parseScene(busyScene, "busy");
    const auto simulation = startScene(device, scene);
    simulation->step(300);
    scene.snapshot = snapshotOf(*simulation);
    return scene;
  }();
  Arrays state = good.snapshot->state;
  for (; bytes.size() >= 4; bytes.remove_prefix(4)) {
    const auto byte = [&](std::size_t k) -> std::size_t { return static_cast<unsigned char>(bytes[k]); };
    std::string& array =
        std::next(state.begin(), static_cast<std::ptrdiff_t>(byte(0) % state.size()))->second.bytes;
    if (byte(2) == 255) {
      array.resize(4 * byte(1));
    } else if (!array.empty()) {
      array[(byte(1) + 256 * byte(2)) % array.size()] = bytes[3];
    }
  }
  Scene scene = good;
  scene.snapshot = std::make_shared<Snapshot>(Snapshot{good.settings, good.apparatus, std::move(state)});
  const auto simulation = startScene(device, scene);
  simulation->step(EPOCH_STEPS / 2);
  std::ignore = simulation->balls();
}

std::string sampleMidi() {
  const auto chunk = [](std::string name, std::initializer_list<std::uint8_t> bytes) {
    name += {0, 0, 0, static_cast<char>(bytes.size())};
    return name.append(bytes.begin(), bytes.end());
  };
  // clang-format off
  return chunk("MThd", {0, 1, 0, 2, 0, 96}) +
         chunk("MTrk", {0, 0xFF, 0x51, 3, 7, 0xA1, 0x20,  // the tempo
                        0, 0xC0, 5,                       // an instrument
                        0, 0x90, 60, 90,
                        96, 60, 0,                        // with running status, its end
                        0, 64, 90,
                        0, 0xF0, 2, 0x90, 0xF7,           // for some synthesizer
                        0x81, 0x40, 0x80, 64, 64,
                        0, 0x90, 0, 90,                   // far below a piano
                        0, 0xFF, 0x2F, 0}) +
         chunk("Xtra", {1, 2, 3}) +
         chunk("MTrk", {2, 0x91, 48, 70,                  // almost with the first note
                        48, 0x99, 38, 100,                // a drum
                        100, 0x91, 67, 70,
                        0, 0xFF, 0x2F, 0});
  // clang-format on
}

}  // namespace balls::test
