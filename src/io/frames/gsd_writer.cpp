#include "io/frames/gsd.hpp"

#include <glm/vec3.hpp>

#include "io/files.hpp"
#include "io/npy.hpp"

namespace balls {
namespace {

template <typename Number>
Array listOf(std::initializer_list<Number> values) {
  return Array::of<Number>(std::vector(values));
}

Array lettersOf(std::string_view text) {
  return {typeCode<std::uint8_t>(), {text.size()}, std::string(text)};
}

Array typeNames(std::vector<std::string> names) {
  if (names.empty()) names = {"A"};
  const std::size_t width = std::ranges::max(names, {}, &std::string::size).size() + 1;
  Array array{typeCode<std::int8_t>(), {names.size(), width}};
  for (const std::string& name : names) array.bytes += name + std::string(width - name.size(), '\0');
  return array;
}

float inertiaOf(const Ball& ball) {
  return ball.mass * ball.radius * ball.radius / 2;
}

// What seldom changes. A reader takes it from the first frame if it is left out.
Arrays lastingChunks(const BallFrame& frame, const Provenance& provenance) {
  const glm::vec2 size = *frame.size;
  const auto& balls = frame.balls;
  Arrays chunks;
  chunks["configuration/dimensions"] = listOf<std::uint8_t>({2});
  chunks["configuration/box"] = listOf<float>({size.x, size.y, 0, 0, 0, 0});
  chunks["particles/types"] = typeNames(frame.groups);
  chunks["particles/typeid"] =
      columnOf<std::uint32_t>(balls, [](const Ball& ball) { return std::uint32_t{ball.group}; });
  chunks["particles/mass"] = columnOf<float>(balls, &Ball::mass);
  chunks["particles/diameter"] = columnOf<float>(balls, [](const Ball& ball) { return 2 * ball.radius; });
  chunks["particles/moment_inertia"] =
      columnOf<float>(balls, [](const Ball& ball) { return glm::vec3(0, 0, inertiaOf(ball)); });
  // The quaternion that is conjugate to an unturned orientation holds twice the angular momentum.
  chunks["particles/angmom"] = columnOf<float>(balls, [](const Ball& ball) {
    return std::array<float, 4>{0, 0, 0, 2 * inertiaOf(ball) * ball.spin};
  });
  chunks["particles/image"] =
      columnOf<std::int32_t>(frame.images, [](glm::ivec2 image) { return glm::ivec3(image, 0); });
  chunks["log/particles/id"] = columnOf<std::uint32_t>(balls, &Ball::id);
  chunks["log/periodic"] =
      listOf<std::uint8_t>({frame.isPeriodic(0), frame.isPeriodic(1)});  // NOLINT(*-bool-conversion)
  chunks["log/version"] = lettersOf(programVersion);
  chunks["log/scene"] = lettersOf(provenance.scene);
  chunks["log/seed"] = listOf({provenance.seed});
  chunks["log/device"] = lettersOf(provenance.device);
  return chunks;
}

}  // namespace

GsdTrajectory::GsdTrajectory(const std::filesystem::path& path, const FileMark& from)
    : GsdFileWriter(path, fmt::format("Balls {}", programVersion), "hoomd", 1 << 16 | 4, from) {
  if (from.size == 0) return;
  std::ifstream stream = openFile(path);
  first_ = GsdFileReader(stream).chunks(0);
}

void GsdTrajectory::add(const BallFrame& frame, const Provenance& provenance) {
  Arrays chunks = lastingChunks(frame, provenance);
  // A frame that left them out would have those of the first.
  if (hasCharges(frame.balls) || first_.contains("particles/charge"))
    chunks["particles/charge"] = columnOf<float>(frame.balls, &Ball::charge);
  if (first_.empty()) {
    first_ = chunks;
  } else {
    std::erase_if(chunks, [&](const auto& chunk) {
      const auto old = first_.find(chunk.first);
      return old != first_.end() && chunk.second.shape.front() == old->second.shape.front() &&
             chunk.second.bytes == old->second.bytes;
    });
  }
  const glm::dvec2 middle = *frame.size / 2.0;
  chunks["configuration/step"] = listOf({frame.step});
  chunks["log/time"] = listOf({frame.time});
  chunks["particles/N"] = listOf({static_cast<std::uint32_t>(frame.balls.size())});
  chunks["particles/position"] =
      columnOf<float>(frame.balls, [&](const Ball& ball) { return glm::vec3(ball.position - middle, 0); });
  chunks["particles/velocity"] =
      columnOf<float>(frame.balls, [](const Ball& ball) { return glm::vec3(ball.velocity, 0); });
  addFrame(chunks);
}

}  // namespace balls
