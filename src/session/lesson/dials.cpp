#include "session/lesson/dials.hpp"

#include "core/sums.hpp"
#include "io/key_paths.hpp"
#include "io/scene_writer.hpp"
#include "setup/population.hpp"

namespace balls {
namespace {

std::optional<glm::dvec2> vectorIn(const Field& field) {
  if (const auto* own = std::get_if<Gravity>(&field.member)) return glm::dvec2(*own->across, -*own->down);
  const auto* pair = std::get_if<glm::dvec2*>(&field.member);
  return pair != nullptr ? std::optional(**pair) : std::nullopt;
}

// With what its group adds to it.
std::optional<Ball> startOfBall(const Scene& scene, std::uint32_t id) {
  for (const Group& group : scene.groups) {
    const auto found = std::ranges::find(group.listed, id, &Ball::id);
    if (found == group.listed.end()) continue;
    Ball ball = *found;
    ball.velocity += group.drift;
    ball.charge += static_cast<float>(group.charge);
    return ball;
  }
  return {};
}

// `part` is the word after the field's own key, if there is one.
DialReading readingOfField(const Field& field, std::string_view part, double heading) {
  if (field.isAbsent) return {.unit = field.unit};
  const auto ofNumber = [](double number, std::string_view unit) {
    return DialReading{numberText(number), number, unit};
  };
  if (const std::optional<glm::dvec2> vector = vectorIn(field); vector && !part.empty()) {
    if (part == "angle") return ofNumber(heading, "°");
    return ofNumber(part == "size" ? glm::length(*vector) : (*vector)[part == "0" ? 0 : 1], field.unit);
  }
  if (const auto* range = std::get_if<Range*>(&field.member))
    return ofNumber(part == "0" ? (*range)->low : (*range)->high, field.unit);
  const std::string text = valueText(field);
  return {text, toNumber(text), field.unit};
}

std::vector<std::string> valuesOfControl(const Control& control) {
  if (control.kind == Control::Kind::slider)
    return {numberText(control.range.low), numberText(control.range.high)};
  if (control.kind == Control::Kind::toggle) return {control.on, control.off};
  return control.key.empty() ? std::vector<std::string>() : std::vector{control.value};
}

}  // namespace

bool DialReading::is(const std::string& value) const {
  // A ball's numbers have single precision.
  if (const std::optional<double> wanted = valueOfSum(value); wanted && number)
    return std::abs(*wanted - *number) <= 1e-6 * std::abs(*wanted);
  const auto bare = [](const std::string& own) {
    std::string letters = lowerCase(own);
    std::erase_if(letters, [](char letter) { return letter == '"' || letter == '\'' || letter == ' '; });
    return letters;
  };
  return bare(text) == bare(value);
}

std::optional<std::uint32_t> ballOfDial(const std::string& key) {
  if (!key.starts_with("ball ")) return {};
  return static_cast<std::uint32_t>(parseCount(wordsOf(key).front().substr(4), FIRST_OBSTACLE_ID - 1));
}

DialReading readDial(Scene& scene, const std::string& key, const Headings& headings) {
  if (key.empty()) return {};
  if (const std::optional<std::uint32_t> id = ballOfDial(key)) {
    const std::optional<Ball> ball = startOfBall(scene, *id);
    if (!ball) return {};
    BallValues values(*ball, headings);
    const Fields fields = values.fields();
    const std::vector<std::string> words = wordsOf(key);
    const Field* field = words.size() > 1 ? findField(fields, words[1]) : nullptr;
    return field != nullptr ? readingOfField(*field, words.size() > 2 ? words[2] : "", 0) : DialReading();
  }
  const std::vector<Located> found = locate(scene, key);
  if (found.empty()) return {};
  const Located& own = found.front();
  return readingOfField(own.field, own.element.empty() ? "" : own.element.front(),
                        headings.of(own.key, vectorIn(own.field).value_or(glm::dvec2(0))));
}

Command turnOfDial(const Scene& scene, const std::string& key, const std::string& value, Headings& headings) {
  const std::vector<std::string> words = wordsOf(key);
  if (const std::optional<std::uint32_t> id = ballOfDial(key)) {
    const std::optional<Ball> before = startOfBall(scene, *id);
    if (!before) throw Error("no table lists a ball {}. For other balls, use the keys of their group", *id);
    Ball after = *before;
    if (words.size() == 3 && words[1] == "position") {
      const int axis = static_cast<int>(parseChoiceIndex(words[2], {"0", "1"}));
      after.position[axis] = parseSum(value, 0, scene.settings.size[axis]);
    } else {
      setBallValue(after, key.substr(key.find('.') + 1), value, headings);
    }
    return Revise{scene, {{*before, after}}};
  }
  Scene copy = scene;
  Set set;
  const bool isPolar = words.back() == "size" || words.back() == "angle";
  for (const Located& own : isPolar ? locate(copy, key) : std::vector<Located>()) {
    const std::optional<glm::dvec2> vector = vectorIn(own.field);
    if (!vector || own.element.size() != 1) break;
    const double number = parseSum(value, words.back() == "size" ? 0 : anyNumber.low, anyNumber.high);
    const double angle = words.back() == "angle" ? number : headings.of(own.key, *vector);
    headings.note(own.key, angle);
    set.values.emplace_back(
        own.key, fmt::format("{} at {}", words.back() == "size" ? number : glm::length(*vector), angle));
  }
  if (set.values.empty()) set = Set(key, value);
  // A lesson may come from a stranger, so its controls read no files.
  readInto(copy, set, FileReader({}, copy));
  return set;
}

void requireWorkingControls(const Scene& scene) {
  // A scene that Balls saved must open, even if a control has outlived its part. A timeline may bring one.
  const auto addsParts = [](const Cue& cue) { return !cue.add.empty(); };
  if (scene.lesson.controls.empty() || scene.isAsSaved || scene.snapshot ||
      std::ranges::any_of(scene.timeline.cues(), addsParts))
    return;
  Scene numbered = scene;
  numberListedBalls(numbered);
  Headings headings;
  for (const Control& control : scene.lesson.controls) {
    inContext(fmt::format("{}: the control '{}'", scene.name, control.name), [&] {
      for (const std::string& value : valuesOfControl(control))
        turnOfDial(numbered, control.key, value, headings);
    });
  }
}

}  // namespace balls
