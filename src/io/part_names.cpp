#include "io/part_names.hpp"

#include <charconv>

#include "core/sorted.hpp"

namespace balls {
namespace {

// SIZE_MAX unless it is written just as an index would be.
std::size_t indexIn(std::string_view word) {
  std::size_t index = 0;
  std::from_chars(word.data(), word.data() + word.size(), index);
  return word == std::to_string(index) ? index : SIZE_MAX;
}

}  // namespace

PartNames::PartNames(const List& list) {
  while (size() < list.size) add(list.nameAt(size()));
}

void PartNames::add(std::string name) {
  if (!name.empty()) indices_[lowerCase(name)].push_back(size());
  names_.push_back(std::move(name));
}

std::span<const std::size_t> PartNames::named(std::string_view word) const {
  const auto found = indices_.find(lowerCase(word));
  return found == indices_.end() ? std::span<const std::size_t>() : found->second;
}

std::vector<std::size_t> PartNames::indicesOf(std::string_view word) const {
  if (const std::span indices = named(word); !indices.empty()) return {indices.begin(), indices.end()};
  if (indexIn(word) <= size()) return {indexIn(word)};
  Names known(names_.begin(), names_.end());
  std::erase(known, "");
  throw Error("there is no '{}' among the {} here, which count from 0.{}", word, size(),
              known.empty() ? "" : suggestion(word, known));
}

std::vector<std::size_t> PartNames::matching(std::string_view word) const {
  const std::span byName = named(word);
  std::vector<std::size_t> indices(byName.begin(), byName.end());
  if (indexIn(word) < size()) indices.push_back(indexIn(word));
  sortUnique(indices);
  return indices;
}

std::string PartNames::wordFor(std::size_t index) const {
  const std::string& name = names_[index];
  const bool isPlain = !name.empty() && name == trimmed(name) && !toNumber(name) &&
                       name.find_first_of(".[]\"'") == std::string::npos;
  return isPlain && named(name).size() == 1 ? name : std::to_string(index);
}

}  // namespace balls
