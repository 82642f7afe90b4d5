#include "io/toml_values.hpp"

#include <cctype>

#include "core/sums.hpp"
#include "io/scene_writer.hpp"

namespace balls {
namespace {

// The parser limits the nesting of values, but recurses without limit on dotted keys.
void requireShallowKeys(std::string_view text, const std::string& fileName) {
  constexpr int maxDots = 256;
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
    } else if (letter == '.' && ++dots > maxDots) {
      throw Error("{}:{}: a key is nested more than {} deep", fileName, line, maxDots);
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

double numberOf(const toml::node& node, Range range) {
  return parseSum(scalarText(node), range.low, range.high);
}

glm::dvec2 pairOf(const toml::node& node, Range range) {
  if (const auto vector = vectorAtAngle(node.value_or(std::string_view())))
    return {parseNumber(fmt::to_string(vector->x), range.low, range.high),
            parseNumber(fmt::to_string(vector->y), range.low, range.high)};
  const auto* items = node.as_array();
  if (items == nullptr || items->size() != 2)
    throw Error(R"(expected two numbers, such as [1, 2.5], or a size and an angle, such as "7 at 30")");
  return {numberOf((*items)[0], range), numberOf((*items)[1], range)};
}

Points pointsOf(const toml::node& node) {
  const auto* items = node.as_array();
  if (items == nullptr || items->empty() || !items->front().is_array())
    throw Error("expected a list of points, such as [[0, 0], [1, 2.5]]");
  Points points;
  for (const toml::node& item : *items) points.push_back(pairOf(item, anyNumber));
  return points;
}

std::uint64_t countOf(const toml::node& node, Range range) {
  const auto maximum = range.high < 0x1p64 ? static_cast<std::uint64_t>(range.high) : UINT64_MAX;
  return parseCount(scalarText(node), maximum, static_cast<std::uint64_t>(std::max(range.low, 0.0)));
}

Points curveOf(const toml::node& node, Range range) {
  if (!node.is_array()) return {{60, numberOf(node, range)}};
  Points curve = node.as_array()->empty() ? Points() : pointsOf(node);
  for (std::size_t k = 0; k < curve.size(); ++k) {
    if (k > 0 && curve[k].x <= curve[k - 1].x)
      throw Error("expected [[nm, value], ...] with rising wavelengths");
    if (curve[k].y < range.low || curve[k].y > range.high)
      throw Error("expected values from {} to {}", range.low, range.high);
  }
  return curve;
}

std::string joinedText(const toml::array& items) {
  std::vector<std::string> words;
  for (const toml::node& item : items) words.push_back(scalarText(item));
  return fmt::to_string(fmt::join(words, ", "));
}

// NOLINTBEGIN(misc-no-recursion): values nest, as deep as the parser lets them

// On one line. The library's own printer breaks long lists, which an inline table does not allow.
std::string nodeText(const toml::node& node) {
  std::vector<std::string> parts;
  if (const auto* items = node.as_array()) {
    for (const toml::node& item : *items) parts.push_back(nodeText(item));
    return fmt::format("[{}]", fmt::join(parts, ", "));
  }
  if (const auto* table = node.as_table()) {
    for (const auto& [key, value] : *table)
      parts.push_back(quotedText(std::string(key.str())) + " = " + nodeText(value));
    return fmt::format("{{ {} }}", fmt::join(parts, ", "));
  }
  if (const auto* real = node.as_floating_point()) return numberText(real->get());
  return node.is_string() ? quotedText(scalarText(node)) : scalarText(node);
}

void listKeys(const toml::table& table, const std::string& prefix, Assignments& values) {
  for (const auto& [word, value] : table) {
    const std::string key = prefix + std::string(word.str());
    if (value.is_table() && !value.as_table()->empty()) {
      listKeys(*value.as_table(), key + ".", values);
    } else {
      values.emplace_back(key, nodeText(value));
    }
  }
}

// NOLINTEND(misc-no-recursion)

void listParts(const toml::table& table, Assignments& values) {
  const auto add = [&](std::string_view list, const toml::node& part) {
    if (!part.is_table())
      throw Error(R"('{}' holds no table. Write {{ components = {{ shape = "circle", ... }} }})", list);
    values.emplace_back(list, nodeText(part));
  };
  for (const auto& [list, parts] : table) {
    if (const toml::array* several = parts.as_array()) {
      for (const toml::node& part : *several) add(list, part);
    } else {
      add(list, parts);
    }
  }
}

}  // namespace

toml::table parseToml(std::string_view text, const std::string& fileName) {
  requireShallowKeys(text, fileName);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const toml::source_position place = error.source().begin;
    const bool badEncoding = error.description().find("utf-8") != std::string_view::npos;
    throw Error("{}:{}:{}: {}{}", fileName, place.line, place.column, error.description(),
                badEncoding ? ". Save the file as UTF-8" : adviceOn(text, place.line));
  }
}

std::string scalarText(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* real = node.as_floating_point()) return fmt::to_string(real->get());
  if (const auto* truth = node.as_boolean()) return fmt::to_string(truth->get());
  throw Error("expected one number, or text in quotes");
}

void decode(const toml::node& node, const Field& field) {
  const Range range = field.range;
  std::visit(
      Overloaded{
          [&](double* value) { *value = numberOf(node, range); },
          [&](std::uint64_t* value) { *value = countOf(node, range); },
          [&](std::uint32_t* value) { *value = static_cast<std::uint32_t>(countOf(node, range)); },
          [&](bool* value) {
            *value = parseChoice<bool>(scalarText(node), {"false", "true"});
          },
          [&](std::string* value) {
            *value = field.holdsLines ? scalarText(node) : onOneLine(scalarText(node));
          },
          [&](const Word& word) {
            word.set(onOneLine(word.takesList && node.is_array() ? joinedText(*node.as_array())
                                                                 : scalarText(node)));
          },
          [&](const AnyKeys& own) {
            if (!node.is_table())
              throw Error("expected a table, such as {}",
                          own.holdsParts ? R"({ components = { shape = "circle", ... } })"
                                         : R"({ "world.gravity" = 3 })");
            own.values->clear();
            if (own.holdsParts) return listParts(*node.as_table(), *own.values);
            listKeys(*node.as_table(), "", *own.values);
          },
          [&](glm::dvec2* value) {
            const bool isSize = range.low > 0 && !node.is_array();
            *value = isSize ? parseSize(scalarText(node), range.low, range.high) : pairOf(node, range);
          },
          [&](glm::uvec2* value) {
            *value = pairOf(node, range);
            if (glm::dvec2(*value) != pairOf(node, range)) throw Error("expected whole numbers");
          },
          [&](Range* value) {
            const glm::dvec2 ends = node.is_array() ? pairOf(node, range) : glm::dvec2(numberOf(node, range));
            if (ends.x > ends.y) throw Error("put the lower end first");
            *value = {ends.x, ends.y};
          },
          [&](Region* value) {
            const Points corners = pointsOf(node);
            if (corners.size() != 2 || corners[0].x >= corners[1].x || corners[0].y >= corners[1].y)
              throw Error("expected [[left, bottom], [right, top]], with left < right and bottom < top");
            *value = {corners[0], corners[1]};
          },
          [&](std::vector<double>* values) {
            if (!node.is_array()) throw Error("expected a list of numbers, such as [1, 2.5]");
            values->clear();
            for (const toml::node& item : *node.as_array()) values->push_back(numberOf(item, range));
          },
          [&](Points* points) {
            const bool isCleared = !field.isRequired && node.is_array() && node.as_array()->empty();
            *points = isCleared ? Points() : pointsOf(node);
          },
          [&](std::vector<std::string>* names) {
            if (!node.is_array()) throw Error(R"(expected a list of names, such as ["water", "oil"])");
            names->clear();
            for (const toml::node& item : *node.as_array()) names->push_back(onOneLine(scalarText(item)));
          },
          [&](const Gravity& own) {
            const bool isVector = node.is_array() || vectorAtAngle(scalarText(node));
            if (!isVector && !valueOfSum(scalarText(node)))
              throw Error("expected a number, such as 9.81, or a vector, such as [2, -9.81]; got '{}'",
                          scalarText(node));
            const glm::dvec2 fall = isVector ? pairOf(node, range) : glm::dvec2(0, -numberOf(node, range));
            *own.across = fall.x;
            *own.down = 0.0 - fall.y;
          },
          [&](const Spectral& curve) { *curve.points = curveOf(node, range); }, [](const auto& /*table*/) {}},
      field.member);
}

}  // namespace balls
