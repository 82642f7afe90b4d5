#include "io/key_paths.hpp"

#include <regex>

#include "io/scene_writer.hpp"

namespace balls {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): tables nest
void locateIn(const Table& table, const std::string& parent, std::span<const std::string> words,
              std::vector<Located>& found) {
  const Fields fields = fieldsOf(table);
  const Field* field = findField(fields, words.front());
  if (field == nullptr) return;
  const std::string key = parent.empty() ? words.front() : parent + "." + words.front();
  if (const auto* inner = std::get_if<Table>(&field->member); inner != nullptr && words.size() > 1) {
    if (!field->isAbsent) locateIn(*inner, key, words.subspan(1), found);
  } else if (const auto* list = std::get_if<List>(&field->member)) {
    const std::vector<std::string> names = namesIn(*list);
    for (std::size_t index = 0; index < names.size() && words.size() > 2; ++index) {
      if (lowerCase(names[index]) == lowerCase(words[1]) || words[1] == std::to_string(index))
        locateIn(list->at(index), key + "." + wordFor(names, index), words.subspan(2), found);
    }
  } else {
    found.push_back({key, *field, parent, table, {words.begin() + 1, words.end()}});
  }
}

}  // namespace

std::vector<std::string> wordsOf(const std::string& key) {
  static const std::regex word(R"re("([^"]*)"|'([^']*)'|[^.[\]"']+)re");
  if (key.size() > 1000) throw Error("the key '{}' is too long", key);
  std::vector<std::string> words;
  for (std::sregex_iterator match(key.begin(), key.end(), word); match != std::sregex_iterator(); ++match)
    words.emplace_back(trimmed(onOneLine(match->str((*match)[1].matched ? 1 : (*match)[2].matched ? 2 : 0))));
  if (words.empty()) throw Error("expected a key, such as world.gravity, got '{}'", key);
  return words;
}

std::vector<std::size_t> indicesNamed(std::string_view word, const std::vector<std::string>& names) {
  std::vector<std::size_t> indices;
  Names known;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (!word.empty() && lowerCase(names[index]) == lowerCase(word)) indices.push_back(index);
    if (!names[index].empty()) known.push_back(names[index]);
  }
  for (std::size_t index = 0; index <= names.size() && indices.empty(); ++index) {
    if (word == std::to_string(index)) indices.push_back(index);
  }
  if (!indices.empty()) return indices;
  throw Error("there is no '{}' among the {} here, which count from 0.{}", word, names.size(),
              known.empty() ? "" : suggestion(word, known));
}

std::vector<std::string> namesIn(const List& list) {
  std::vector<std::string> names;
  while (names.size() < list.size) names.push_back(list.nameAt(names.size()));
  return names;
}

std::string wordFor(const std::vector<std::string>& names, std::size_t index) {
  const std::string& name = names[index];
  const bool isPlain = !name.empty() && name == trimmed(name) && !toNumber(name) &&
                       name.find_first_of(".[]\"'") == std::string::npos;
  return isPlain && indicesNamed(name, names).size() == 1 ? name : std::to_string(index);
}

std::vector<Located> locate(Scene& scene, const std::string& key) {
  std::vector<Located> found;
  locateIn(Table::of(&scene), "", wordsOf(key), found);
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
