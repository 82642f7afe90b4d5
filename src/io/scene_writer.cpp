#include "io/scene_writer.hpp"

#include <map>

#include "io/tables/ball_csv.hpp"

namespace balls {
namespace {

// TOML's integers end at 2^63, so a large number gets an exponent, or quotes if it must be exact.
// They have no -0 either.
std::string toml(double number) {
  return std::abs(number) < 1e15 ? fmt::format("{}", number + 0.0) : fmt::format("{:.16e}", number);
}

std::string toml(std::unsigned_integral auto count) {
  return count < 1e18 ? fmt::format("{}", count) : fmt::format("\"{}\"", count);
}

std::string toml(const std::string& text) {
  const bool lines = text.find('\n') != std::string::npos;
  std::string quoted = lines ? "\"\"\"\n" : "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    const bool control = letter != '\n' && ((letter >= 0 && letter < ' ') || letter == 127);
    quoted += control ? fmt::format("\\u{:04X}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return quoted + (lines ? "\"\"\"" : "\"");
}

std::string toml(glm::dvec2 pair) {
  return fmt::format("[{}, {}]", toml(pair.x), toml(pair.y));
}

std::string toml(Range range) {
  return range.low == range.high ? toml(range.low) : toml(glm::dvec2(range.low, range.high));
}

template <typename Item>
std::string toml(const std::vector<Item>& items) {
  std::vector<std::string> parts(items.size());
  std::ranges::transform(items, parts.begin(), [](const Item& item) { return toml(item); });
  return fmt::format("[{}]", fmt::join(parts, ", "));
}

std::string toml(const Region& region) {
  return toml(std::vector{region.low, region.high});
}

// The last value of a key counts, and the parts for one list stand together.
std::string toml(const AnyKeys& own) {
  std::map<std::string, std::vector<std::string>> byKey;
  for (const auto& [key, value] : *own.values) byKey[key].push_back(value);
  std::vector<std::string> parts;
  parts.reserve(byKey.size());
  for (const auto& [key, values] : byKey)
    parts.push_back(
        toml(key) + " = " +
        (own.holdsParts && values.size() > 1 ? fmt::format("[{}]", fmt::join(values, ", ")) : values.back()));
  return parts.empty() ? "" : fmt::format("{{ {} }}", fmt::join(parts, ", "));
}

// NOLINTBEGIN(misc-no-recursion): tables nest
// KEY = VALUE for each field that is required, or differs from what a reader would have by then.
std::vector<std::string> linesOf(const Table& table, bool withDefaults = false) {
  const Table read = table.fresh();
  Fields usual = fieldsOf(read);
  std::vector<std::string> lines;
  for (const Field& field : fieldsOf(table)) {
    const std::string text = field.isAbsent ? "" : valueText(field);
    const Field* own = findField(usual, field.key);
    const bool isUsual = own != nullptr && !own->isAbsent && valueText(*own) == text;
    if (text.empty() || (isUsual && !field.isRequired && !field.isAlwaysWritten && !withDefaults)) continue;
    lines.push_back(fmt::format("{} = {}", field.key, text));
    if (const auto* word = std::get_if<Word>(&field.member); word != nullptr && own != nullptr) {
      std::get<Word>(own->member).set(word->text);
      usual = fieldsOf(read);
    }
  }
  return lines;
}

}  // namespace

std::string valueText(const Field& field) {
  return std::visit(
      Overloaded{[](auto* value) { return toml(*value); }, [](const Word& word) { return toml(word.text); },
                 [](const AnyKeys& own) { return toml(own); },
                 [](const Spectral& curve) { return toml(*curve.points); },
                 [](const Gravity& own) {
                   return *own.across == 0 ? toml(*own.down) : toml(glm::dvec2(*own.across, -*own.down));
                 },
                 [](const BallTable& balls) {
                   const bool isListed = balls.group->hasTable || !balls.group->listed.empty();
                   return isListed && !balls.isFile ? toml(ballCsvText(balls.group->listed)) : "";
                 },
                 [](const Table& table) { return fmt::format("{{ {} }}", fmt::join(linesOf(table), ", ")); },
                 [](const List&) { return std::string(); }},
      field.member);
}
// NOLINTEND(misc-no-recursion)

std::string quotedText(const std::string& text) {
  return toml(text);
}

std::string numberText(double number) {
  return toml(number);
}

std::string sceneToToml(Scene scene) {
  std::string text;
  for (const Field& field : scene.fields()) {
    if (const auto* list = std::get_if<List>(&field.member)) {
      for (std::size_t index = 0; index < list->size; ++index)
        text += fmt::format("\n[[{}]]\n{}\n", field.key, fmt::join(linesOf(list->at(index)), "\n"));
    } else if (const auto* table = std::get_if<Table>(&field.member)) {
      const std::vector<std::string> lines = linesOf(*table, field.key == "world");
      if (!lines.empty()) text += fmt::format("\n[{}]\n{}\n", field.key, fmt::join(lines, "\n"));
    } else if (valueText(field) != toml(std::string())) {
      text += fmt::format("{} = {}\n", field.key, valueText(field));
    }
  }
  return text;
}

}  // namespace balls
