#include "io/scene_writer.hpp"

namespace balls {
namespace {

constexpr std::string_view referenceHead = R"(# The keys of a scene

`balls reference` prints this page from the program's own tables. [Scenes](scenes.md) explains the kinds of
value. A unit by itself means a number, and a word in italics says [how it scales](scenes.md#count-and-size).
Ranges that reach to a million or beyond are left out. A value outside one is refused, with the range in the
message.
)";
constexpr std::string_view referenceColumns = "| key | value | default | meaning |\n|---|---|---|---|\n";

/// What a key takes: its type or its choices, its unit, its range if that is narrow, and how it scales.
std::string acceptedBy(const Field& field) {
  // By the index in Member, and by Scale.
  constexpr std::array types{
      "number", "whole number", "whole number", "true or false", "text",  "[x, y]",           "[x, y]",
      "range",  "region",       "numbers",      "points",        "names", "number or [x, y]", "curve",
      "text",   "text",         "table",        "tables",        "keys"};
  static_assert(types.size() == std::variant_size_v<Member>);
  constexpr std::array scales{"",      "stretch", "stretch", "stretch", "length",
                              "shape", "stretch", "×s",      "×s²",     "÷s"};
  const bool isWord = std::holds_alternative<Word>(field.member);
  const std::string allowed = isWord || field.range.high < 1e6 ? allowedValues(field) : "";
  const bool isTypeImplied = std::holds_alternative<double*>(field.member)
                                 ? !allowed.empty() || !field.unit.empty()
                                 : isWord && !allowed.empty();
  std::vector<std::string> parts{isTypeImplied ? "" : types.at(field.member.index()), allowed,
                                 std::string(field.unit)};
  std::erase(parts, "");
  const std::string_view scale = scales.at(static_cast<std::size_t>(field.scale));
  return fmt::format("{}{}", fmt::join(parts, ", "), scale.empty() ? "" : fmt::format(" *({})*", scale));
}

std::string rowOf(const Field& field, std::string_view prefix) {
  std::string usual = field.isAbsent ? std::string(field.ifAbsent) : valueText(field);
  if (usual == "\"\"" || usual == "[]") usual = "";
  return fmt::format("| `{}{}` | {} | {} | {} |\n", prefix, field.key, acceptedBy(field),
                     field.isRequired ? "required" : usual, field.help);
}

/// Writes the page. Where a table shares several keys with an earlier one, a single row refers to that.
class ReferencePage {
 public:
  void addSection(const std::string& title, std::string_view help, Fields fields) {
    std::string variants;
    for (const Field& field : Fields(fields)) {
      const auto* word = std::get_if<Word>(&field.member);
      if (word == nullptr || word->alternatives == nullptr) continue;
      variants += fmt::format("\n### `{}`\n\n{}", field.key, referenceColumns);
      for (const Alternative& each : word->alternatives()) {
        variants += fmt::format("| **`\"{}\"`** | | | **{}** |\n", each.name, each.help);
        for (const Field& own : each.table.fields()) {
          variants += rowOf(own, "");
          std::erase_if(fields, [&](const Field& other) { return other.key == own.key; });
        }
      }
    }
    text_ += fmt::format("\n## {}\n\n{}{}{}", title, help, help.empty() ? "" : ".\n\n", referenceColumns);
    for (const Field& field : withoutRepeats(title, fields, "")) {
      text_ += rowOf(field, "");
      const auto* table = std::get_if<Table>(&field.member);
      if (table == nullptr) continue;
      const std::string prefix = fmt::format("{}.", field.key);
      for (const Field& own : withoutRepeats(fmt::format("`{}`", field.key), table->fields(), prefix))
        text_ += rowOf(own, prefix);
    }
    text_ += std::exchange(repeats_, "") + variants;
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  struct Listed {
    std::string title;
    std::vector<std::string> rows;
  };

  Fields withoutRepeats(const std::string& title, Fields fields, std::string_view prefix) {
    // Fewer rows than this are alike by chance, and quicker to read than to look up.
    constexpr std::ptrdiff_t fewestRepeats = 4;
    Listed own{title, {}};
    for (const Field& field : fields) own.rows.push_back(rowOf(field, ""));
    for (const Listed& earlier : listed_) {
      const auto isRepeat = [&](const Field& field) {
        return std::ranges::count(earlier.rows, rowOf(field, "")) != 0;
      };
      if (std::ranges::count_if(fields, isRepeat) < fewestRepeats) continue;
      std::vector<std::string> keys;
      for (const Field& field : fields)
        if (isRepeat(field)) keys.push_back(fmt::format("`{}{}`", prefix, field.key));
      repeats_ += fmt::format("| {} | | | As in {} |\n", fmt::join(keys, ", "), earlier.title);
      std::erase_if(fields, isRepeat);
    }
    listed_.push_back(std::move(own));
    return fields;
  }

  std::string text_{referenceHead};
  std::string repeats_;  ///< the rows that end the present section
  std::vector<Listed> listed_;
};

}  // namespace

std::string allowedValues(const Field& field) {
  if (const auto* word = std::get_if<Word>(&field.member))
    return word->alternatives != nullptr ? "" : fmt::to_string(fmt::join(word->choices, ", "));
  return field.range == anyNumber ? "" : fmt::format("{:g} to {:g}", field.range.low, field.range.high);
}

std::string sceneReference() {
  ReferencePage page;
  Scene scene;
  Fields top = scene.fields();
  std::erase_if(top, [](const Field& field) { return !std::holds_alternative<std::string*>(field.member); });
  page.addSection("At the top", "", top);
  for (const Field& field : scene.fields()) {
    if (const auto* list = std::get_if<List>(&field.member)) {
      page.addSection(
          fmt::format("`[[{}]]`", field.key),
          fmt::format("{}, up to {}", field.help, withCommas(static_cast<std::uint64_t>(field.range.high))),
          list->fresh().fields());
    } else if (const auto* table = std::get_if<Table>(&field.member)) {
      page.addSection(fmt::format("`[{}]`", field.key), field.help, table->fields());
    }
  }
  return page.text();
}

}  // namespace balls
