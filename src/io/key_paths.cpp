#include "io/key_paths.hpp"

#include <regex>

#include "io/scene_writer.hpp"

namespace balls {

std::vector<std::string> wordsOf(const std::string& key) {
  static const std::regex word(R"re("([^"]*)"|'([^']*)'|[^.[\]"']+)re");
  if (key.size() > 1000) throw Error("the key '{}' is too long", key);
  std::vector<std::string> words;
  for (std::sregex_iterator match(key.begin(), key.end(), word); match != std::sregex_iterator(); ++match)
    words.emplace_back(trimmed(onOneLine(match->str((*match)[1].matched ? 1 : (*match)[2].matched ? 2 : 0))));
  if (words.empty()) throw Error("expected a key, such as world.gravity, got '{}'", key);
  return words;
}

// NOLINTNEXTLINE(misc-no-recursion): tables nest
void Locator::locateIn(const Table& table, const std::string& parent, std::span<const std::string> words,
                       std::vector<Located>& found) {
  const Fields fields = fieldsOf(table);
  const Field* field = findField(fields, words.front());
  if (field == nullptr) return;
  const std::string key = parent.empty() ? words.front() : parent + "." + words.front();
  if (const auto* inner = std::get_if<Table>(&field->member); inner != nullptr && words.size() > 1) {
    if (!field->isAbsent) locateIn(*inner, key, words.subspan(1), found);
  } else if (const auto* list = std::get_if<List>(&field->member)) {
    if (words.size() <= 2) return;
    const PartNames& names = lists_.try_emplace(key, *list).first->second;
    for (const std::size_t index : names.matching(words[1]))
      locateIn(list->at(index), key + "." + names.wordFor(index), words.subspan(2), found);
  } else {
    found.push_back({key, *field, parent, table, {words.begin() + 1, words.end()}});
  }
}

std::vector<Located> Locator::operator()(const std::string& key) {
  std::vector<Located> found;
  locateIn(Table::of(scene_), "", wordsOf(key), found);
  return found;
}

// NOLINTNEXTLINE(misc-no-recursion): tables nest
Assignments keysBetween(const Table& before, const Table& after, const std::string& parent) {
  const Fields old = fieldsOf(before), fields = fieldsOf(after);
  Assignments changes;
  bool isRedrawn = false;
  for (const Field& field : fields) {
    const Field* own = findField(old, field.key);
    const bool wasThere = own != nullptr && !own->isAbsent;
    const std::string key = fmt::format("{}.{}", parent, field.key);
    if (field.isAbsent) {
      if (wasThere) changes.emplace_back(key, quotedText(""));
    } else if (const auto* table = std::get_if<Table>(&field.member); table != nullptr && wasThere) {
      std::ranges::copy(keysBetween(std::get<Table>(own->member), *table, key), std::back_inserter(changes));
    } else if (const std::string text = valueText(field);
               !text.empty() && (!wasThere || text != valueText(*own))) {
      // A mass takes the place of a density by itself.
      if (field.key == "density" && !findField(fields, "mass")->isAbsent) continue;
      changes.emplace_back(key, text);
      isRedrawn |= field.key == "shape" || field.key == "points";
    }
  }
  // Without a position, points would count as being in the world.
  if (const Field* position = findField(fields, "position");
      isRedrawn && position != nullptr && findField(fields, "shape") != nullptr)
    changes.emplace_back(parent + ".position", valueText(*position));
  return changes;
}

}  // namespace balls
