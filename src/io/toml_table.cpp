#include "io/toml_table.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <cctype>

namespace balls {

struct TomlTable::State {
  std::shared_ptr<toml::table> root;
  const toml::table* table = nullptr;
  std::string fileName;
  std::vector<std::string> askedKeys;

  const toml::node* find(std::string_view key) {
    if (std::ranges::find(askedKeys, key) == askedKeys.end()) askedKeys.emplace_back(key);
    return table->get(key);
  }

  void descend(const toml::table& child, const std::function<void(TomlTable&)>& read) const {
    TomlTable inner(std::make_shared<State>(State{root, &child, fileName, {}}));
    read(inner);
    inner.finish();
  }

  // Runs `convert` on the key's value, if it has one, and gives any Error its place in the file.
  template <typename Convert>
  void with(const TomlTable& owner, std::string_view key, const Convert& convert) {
    try {
      if (const toml::node* node = find(key)) convert(*node);
    } catch (const Error& error) {
      owner.fail(key, error.what());
    }
  }
};

namespace {

std::string scalarText(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
  throw Error("expected one number, or text in quotes");
}

glm::dvec2 pairOf(const toml::node& node, double least = -1e12, double most = 1e12) {
  const auto* items = node.as_array();
  if (items == nullptr || items->size() != 2) throw Error("expected two numbers, such as [1, 2.5]");
  return {parseNumber(scalarText((*items)[0]), least, most),
          parseNumber(scalarText((*items)[1]), least, most)};
}

// The parser limits the nesting of values, but recurses without limit on dotted keys.
void requireShallowKeys(std::string_view text, const std::string& fileName) {
  constexpr int mostDots = 256;
  int dots = 0;
  char quote = 0;
  std::size_t line = 1;
  for (const char letter : text) {
    if (letter == '\n') {
      ++line;
      dots = 0;
      quote = 0;
    } else if (quote != 0) {
      if (letter == quote && quote != '#') quote = 0;
    } else if (letter == '"' || letter == '\'' || letter == '#') {
      quote = letter;
    } else if (letter == ',' || letter == '=' || letter == ';' || letter == '\\') {
      dots = 0;
    } else if (letter == '.' && ++dots > mostDots) {
      throw Error("{}:{}: a key is nested more than {} deep", fileName, line, mostDots);
    }
  }
}

std::string_view adviceOn(std::string_view text, std::size_t line) {
  for (; line > 1; --line) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  text = text.substr(0, text.find('\n'));
  const std::size_t comma = text.find(',');
  if (text.find("“") != std::string_view::npos || text.find("”") != std::string_view::npos)
    return ". Use straight quotes";
  if (comma != std::string_view::npos && text.find_first_of("[{\"'") > comma)
    return ". Write numbers with a decimal point and no commas";
  const std::string_view value = trimmed(text.substr(text.find('=') + 1));
  const bool isWord = text.find('=') != std::string_view::npos && !value.empty() &&
                      std::isalpha(static_cast<unsigned char>(value.front())) != 0;
  return isWord ? ". Put text in quotes" : "";
}

}  // namespace

TomlTable TomlTable::parse(std::string_view text, const std::string& fileName) {
  requireShallowKeys(text, fileName);
  try {
    auto root = std::make_shared<toml::table>(toml::parse(text));
    return TomlTable(std::make_shared<State>(State{root, root.get(), fileName, {}}));
  } catch (const toml::parse_error& error) {
    const toml::source_position place = error.source().begin;
    const bool badEncoding = error.description().find("utf-8") != std::string_view::npos;
    throw Error("{}:{}:{}: {}{}", fileName, place.line, place.column, error.description(),
                badEncoding ? ". Save the file as UTF-8" : adviceOn(text, place.line));
  }
}

void TomlTable::fail(std::string_view key, std::string_view message) const {
  const toml::node* node = state_->table->get(key);
  const toml::source_region& place = node != nullptr ? node->source() : state_->table->source();
  throw Error("{}:{}: key '{}': {}", state_->fileName, place.begin.line, key, message);
}

void TomlTable::finish() const {
  const std::vector<std::string_view> known(state_->askedKeys.begin(), state_->askedKeys.end());
  for (const auto& [key, value] : *state_->table) {
    if (std::ranges::find(known, key.str()) == known.end()) {
      fail(key.str(), "unknown here." + suggestion(key.str(), known));
    }
  }
}

void TomlTable::require(std::string_view key) {
  if (has(key)) return;
  for (const auto& [present, value] : *state_->table) {
    if (isNearSpelling(present.str(), key))
      fail(present.str(), "unknown here." + suggestion(present.str(), {key}));
  }
  fail(key, "it is needed here, but missing");
}

void TomlTable::read(std::string_view key, std::vector<double>& numbers) {
  state_->with(*this, key, [&](const toml::node& node) {
    if (!node.is_array()) throw Error("expected a list of numbers, such as [1, 2.5]");
    for (const toml::node& item : *node.as_array())
      numbers.push_back(parseNumber(scalarText(item), -1e30, 1e30));
  });
}

bool TomlTable::has(std::string_view key) {
  return state_->find(key) != nullptr;
}

void TomlTable::text(std::string_view key, const std::function<void(std::string_view)>& take) {
  state_->with(*this, key, [&](const toml::node& node) {
    take(node.is_array() ? fmt::format("{}x{}", pairOf(node).x, pairOf(node).y) : scalarText(node));
  });
}

void TomlTable::read(std::string_view key, std::string& value) {
  state_->with(*this, key, [&](const toml::node& node) { value = scalarText(node); });
}

void TomlTable::read(std::string_view key, bool& value) {
  state_->with(*this, key, [&](const toml::node& node) {
    if (!node.is_boolean()) throw Error("expected true or false, without quotes");
    value = node.as_boolean()->get();
  });
}

void TomlTable::read(std::string_view key, double& value, double least, double most) {
  state_->with(*this, key,
               [&](const toml::node& node) { value = parseNumber(scalarText(node), least, most); });
}

void TomlTable::read(std::string_view key, std::optional<double>& value, double least, double most) {
  if (has(key)) read(key, value.emplace(), least, most);
}

void TomlTable::read(std::string_view key, glm::dvec2& value) {
  state_->with(*this, key, [&](const toml::node& node) { value = pairOf(node); });
}

void TomlTable::read(std::string_view key, std::vector<glm::dvec2>& points) {
  state_->with(*this, key, [&](const toml::node& node) {
    const auto* items = node.as_array();
    if (items == nullptr || items->empty() || !items->front().is_array()) {
      throw Error("expected a list of points, such as [[0, 0], [1, 2.5]]");
    }
    points.clear();
    for (const toml::node& item : *items) points.push_back(pairOf(item));
  });
}

void TomlTable::read(std::string_view key, Range& value, double least, double most) {
  state_->with(*this, key, [&](const toml::node& node) {
    const glm::dvec2 ends =
        node.is_array() ? pairOf(node, least, most) : glm::dvec2(parseNumber(scalarText(node), least, most));
    if (ends.x > ends.y) throw Error("put the lower end first");
    value = {ends.x, ends.y};
  });
}

void TomlTable::read(std::string_view key, std::optional<Region>& value) {
  std::vector<glm::dvec2> corners;
  read(key, corners);
  if (corners.empty()) return;
  if (corners.size() != 2 || corners[0].x >= corners[1].x || corners[0].y >= corners[1].y) {
    fail(key, "expected [[left, bottom], [right, top]], with left < right and bottom < top");
  }
  value = Region{corners[0], corners[1]};
}

void TomlTable::table(std::string_view key, const std::function<void(TomlTable&)>& read) {
  const toml::node* node = state_->find(key);
  if (node == nullptr) return;
  if (!node->is_table()) fail(key, "expected a table");
  state_->descend(*node->as_table(), read);
}

void TomlTable::tables(std::string_view key, const std::function<void(TomlTable&)>& read) {
  const toml::node* node = state_->find(key);
  if (node == nullptr) return;
  if (!node->is_array_of_tables())
    fail(key, fmt::format("write each one under [[{}]], with double brackets", key));
  for (const toml::node& item : *node->as_array()) state_->descend(*item.as_table(), read);
}

bool TomlTable::isList(std::string_view key) {
  bool found = false;
  state_->with(*this, key, [&](const toml::node& node) { found = node.is_array(); });
  return found;
}

}  // namespace balls
