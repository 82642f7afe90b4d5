#include "io/part_names.hpp"

#include <charconv>
#include <utility>

#include "core/sorted.hpp"
#include "model/matter/matter.hpp"

namespace balls {
namespace {

// SIZE_MAX unless it is written just as an index would be.
std::size_t indexIn(std::string_view word) {
  std::size_t index = 0;
  std::from_chars(word.data(), word.data() + word.size(), index);
  return word == std::to_string(index) ? index : SIZE_MAX;
}

std::vector<std::string> namesOfParts(const List& list) {
  std::vector<std::string> names(list.size);
  for (std::size_t index = 0; index < list.size; ++index) names[index] = list.nameAt(index);
  return names;
}

}  // namespace

PartNames::PartNames(std::vector<std::string> names)
    : names_(std::move(names)), firstInBucket_(size() + 1, SIZE_MAX), next_(size()) {
  for (std::size_t index = size(); index-- > 0;) {
    if (!names_[index].empty()) next_[index] = std::exchange(firstInBucket_[bucketOf(names_[index])], index);
  }
}

PartNames::PartNames(const List& list) : PartNames(namesOfParts(list)) {}

std::size_t PartNames::bucketOf(std::string_view name) const {
  return std::hash<std::string>()(lowerCase(name)) % firstInBucket_.size();
}

std::vector<std::size_t> PartNames::named(std::string_view word, std::size_t most) const {
  std::vector<std::size_t> indices;
  for (std::size_t index = firstInBucket_[bucketOf(word)]; index != SIZE_MAX && indices.size() < most;
       index = next_[index]) {
    if (isNameOf(word, names_[index])) indices.push_back(index);
  }
  return indices;
}

std::vector<std::size_t> PartNames::indicesOf(std::string_view word) const {
  if (std::vector<std::size_t> indices = named(word); !indices.empty()) return indices;
  if (indexIn(word) <= size()) return {indexIn(word)};
  Names known(names_.begin(), names_.end());
  std::erase(known, "");
  throw Error("there is no '{}' among the {} here, which count from 0.{}", word, size(),
              known.empty() ? "" : suggestion(word, known));
}

std::vector<std::size_t> PartNames::matching(std::string_view word) const {
  std::vector<std::size_t> indices = named(word);
  if (indexIn(word) < size()) indices.push_back(indexIn(word));
  sortUnique(indices);
  return indices;
}

std::string PartNames::wordFor(std::size_t index) const {
  const std::string& name = names_[index];
  const bool isPlain = !name.empty() && name == trimmed(name) && !toNumber(name) &&
                       name.find_first_of(".[]\"'") == std::string::npos;
  return isPlain && named(name, 2).size() == 1 ? name : std::to_string(index);
}

}  // namespace balls
