#include "io/scene_writer.hpp"

namespace balls {
namespace {

std::string rowOf(const Field& field, std::string_view prefix) {
  // By the index in Member, and by Scale.
  constexpr std::array types{
      "number", "whole number", "whole number", "true or false", "text",  "[x, y]",           "[x, y]",
      "range",  "region",       "numbers",      "points",        "names", "number or [x, y]", "curve",
      "text",   "text",         "table",        "tables",        "keys"};
  static_assert(types.size() == std::variant_size_v<Member>);
  constexpr std::array scales{"",      "stretch", "stretch", "stretch", "length",
                              "shape", "stretch", "s",       "s²",      "1/s"};
  std::string usual = field.isAbsent ? std::string(field.ifAbsent) : valueText(field);
  if (usual == "\"\"" || usual == "[]") usual = "";
  const std::string allowed = allowedValues(field);
  return fmt::format("| `{}{}` | {}{}{} | {} | {} | {} | {} |\n", prefix, field.key,
                     types.at(field.member.index()), allowed.empty() ? "" : ": ", allowed, field.unit,
                     field.isRequired ? "required" : usual, scales.at(static_cast<std::size_t>(field.scale)),
                     field.help);
}

std::string sectionOf(const std::string& title, std::string_view help, const Fields& fields) {
  constexpr std::string_view head =
      "| key | value | unit | default | scales | meaning |\n|---|---|---|---|---|---|\n";
  std::string variants;
  Fields ofVariants;
  for (const Field& field : fields) {
    const auto* word = std::get_if<Word>(&field.member);
    if (word == nullptr || word->alternatives == nullptr) continue;
    variants += fmt::format("\n### `{}`\n\n{}", field.key, head);
    for (const Alternative& each : word->alternatives()) {
      variants += fmt::format("| **`\"{}\"`** | | | | | **{}** |\n", each.name, each.help);
      for (const Field& own : each.table.fields()) variants += rowOf(ofVariants.emplace_back(own), "");
    }
  }
  std::string text = fmt::format("\n## {}\n\n{}{}{}", title, help, help.empty() ? "" : ".\n\n", head);
  for (const Field& field : fields) {
    if (findField(ofVariants, field.key) == nullptr) text += rowOf(field, "");
    const auto* table = std::get_if<Table>(&field.member);
    for (const Field& own : table != nullptr ? table->fields() : Fields())
      text += rowOf(own, fmt::format("{}.", field.key));
  }
  return text + variants;
}

}  // namespace

std::string allowedValues(const Field& field) {
  if (const auto* word = std::get_if<Word>(&field.member))
    return word->alternatives != nullptr ? "" : fmt::to_string(fmt::join(word->choices, ", "));
  return field.range == anyNumber ? "" : fmt::format("{:g} to {:g}", field.range.low, field.range.high);
}

std::string sceneReference() {
  std::string text =
      "# The keys of a scene\n\n`balls reference` prints this page from the program's own tables. "
      "[Scenes](scenes.md) explains the kinds of\nvalue and how they scale.\n";
  Scene scene;
  Fields top = scene.fields();
  std::erase_if(top, [](const Field& field) { return !std::holds_alternative<std::string*>(field.member); });
  text += sectionOf("At the top", "", top);
  for (const Field& field : scene.fields()) {
    if (const auto* list = std::get_if<List>(&field.member)) {
      text += sectionOf(
          fmt::format("`[[{}]]`", field.key),
          fmt::format("{}, up to {}", field.help, withCommas(static_cast<std::uint64_t>(field.range.high))),
          list->fresh().fields());
    } else if (const auto* table = std::get_if<Table>(&field.member)) {
      text += sectionOf(fmt::format("`[{}]`", field.key), field.help, table->fields());
    }
  }
  return text;
}

}  // namespace balls
