#include "io/frames/group_file.hpp"

#include "model/scene.hpp"

namespace balls {

void listIn(Group& group, BallFrame frame) {
  group.listed = std::move(frame.balls);
  for (Ball& ball : group.listed) ball.group = 0;
  group.images = std::move(frame.images);
  group.count = group.listed.size();
  group.hasTable = true;
  group.gaps = frame.holdsMomenta ? Gaps::openWithMomenta : Gaps::open;
}

void listFileIn(Group& group, BallFrame frame, const Keys& keys, Warnings& warnings) {
  if (frame.groups.size() > 1)
    warnings.emplace_back(
        "Ignoring the file's types, since a `csv` fills one group. --load keeps them apart");
  const Settings& world = keys.scene().settings;
  if (frame.size && (!frame.hasSize(world.size) || frame.boundary != world.boundary))
    warnings.emplace_back("Ignoring the file's box, whose size or boundary is not the scene's");
  listIn(group, std::move(frame));
  const Range usual = BallSizes{}.radius;
  const bool needsRadius = !keys.has("radius") && group.sizes.radius == usual && group.lacks(&Ball::radius);
  noteDefaults(needsRadius ? std::optional(usual.low) : std::nullopt,
               !group.givesMass(keys) && group.lacks(&Ball::mass), warnings);
}

void noteDefaults(std::optional<double> radius, bool forMass, Warnings& warnings) {
  const auto note = [&](std::string_view key, double value, std::string_view unit) {
    warnings.push_back(
        fmt::format("With no {0} from the file or the scene, it is {1:.3g} {2}. A group's `{0}` "
                    "gives another, as in --set balls.0.{0}={1:.3g}",
                    key, value, unit));
  };
  if (radius) note("radius", *radius, "m");
  if (forMass) note("mass", Ball{}.mass, "kg");
}

}  // namespace balls
