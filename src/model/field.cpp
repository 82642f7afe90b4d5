#include "model/field.hpp"

#include "model/scene.hpp"

namespace balls {

void Keys::requireWithinWorld(std::string_view key, glm::dvec2 point, double slack) const {
  const glm::dvec2 size = scene().settings.size;
  point /= size;
  if (std::min(point.x, point.y) < -slack || std::max(point.x, point.y) > 1 + slack)
    fail(key, fmt::format("it must lie within the world, from [0, 0] to [{}, {}]", size.x, size.y));
}

Word colourWord(std::uint32_t& colour) {
  return {colour == 0 ? "" : fmt::format("#{:06x}", colour & 0xFFFFFF),
          [&colour](std::string_view text) { colour = text.empty() ? 0 : parseColour(text); },
          {"#rrggbb"}};
}

std::vector<std::string> listedWords(std::string_view text) {
  constexpr std::string_view gaps = " \t\r\n,;|";
  std::vector<std::string> words;
  for (std::size_t from = 0; (from = text.find_first_not_of(gaps, from)) != std::string_view::npos;)
    from += words.emplace_back(text.substr(from, text.find_first_of(gaps, from) - from)).size();
  return words;
}

Fields fieldsOf(const Table& table) {
  Fields fields = table.fields();
  std::erase_if(fields, [](const Field& field) { return !field.applies; });
  return fields;
}

const Field* findField(const Fields& fields, std::string_view key) {
  const auto found = std::ranges::find(fields, key, &Field::key);
  return found == fields.end() ? nullptr : &*found;
}

}  // namespace balls
