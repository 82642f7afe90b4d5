#include "session/lesson/ball_values.hpp"

#include "core/sums.hpp"
#include "io/scene_reader.hpp"

namespace balls {
namespace {

std::string headingKeyOf(const Ball& ball) {
  return fmt::format("ball {}", ball.id);
}

}  // namespace

BallValues::BallValues(const Ball& ball, const Headings& headings)
    : position(ball.position),
      velocity(ball.velocity),
      mass(ball.mass),
      radius(ball.radius),
      spin(ball.spin),
      speed(glm::length(velocity)),
      direction(headings.of(headingKeyOf(ball), velocity)),
      charge(ball.charge),
      colour(ball.colour) {}

Fields BallValues::fields() {
  return {Field("mass", &mass, "", "kg", massRange),
          Field("radius", &radius, "", "m", lengthRange),
          Field("position", &position, "Of its centre: x and y", "m"),
          Field("velocity", &velocity, "In x and y", "m/s"),
          Field("speed", &speed, "The same velocity, by its size", "m/s", {0, 1e12}),
          Field("direction", &direction, "And its angle, anticlockwise from x", "°"),
          Field("spin", &spin, "Anticlockwise", "rad/s"),
          Field("colour", colourWord(colour), ""),
          Field("charge", &charge, "", "C")};
}

void setBallValue(Ball& ball, std::string_view key, const std::string& text, Headings& headings) {
  BallValues own(ball, headings);
  const Fields fields = own.fields();
  Names keys(fields.size());
  std::ranges::transform(fields, keys.begin(), &Field::key);
  const Field& field = fields[parseChoiceIndex(key, keys)];
  readInto(field, text.starts_with('"') ? text.substr(1, text.size() - 2) : text);
  if (field.key == "speed" || field.key == "direction") own.velocity = own.speed * unitAtAngle(own.direction);
  headings.note(headingKeyOf(ball), own.direction);
  ball = {own.position,
          own.velocity,
          static_cast<float>(own.radius),
          static_cast<float>(own.mass),
          static_cast<float>(own.spin),
          ball.id,
          own.colour,
          static_cast<float>(own.charge),
          ball.group};
}

}  // namespace balls
