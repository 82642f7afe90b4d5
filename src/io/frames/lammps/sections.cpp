#include "io/frames/lammps/sections.hpp"

namespace balls {
namespace {

bool isNumberWord(std::string_view word) {
  return toNumber(word).has_value();
}

// A row may start with a type's label, but has a number somewhere.
bool isSectionTitle(const WordRows& rows) {
  return rows.text().front() >= 'A' && std::ranges::none_of(rows.words(), isNumberWord);
}

std::string titleOf(const DataSection& section) {
  return lowerCase(fmt::to_string(fmt::join(section.title.words(), " ")));
}

}  // namespace

std::string dataKeyword(const WordRows& rows) {
  const Names words = rows.words();
  const auto first = std::ranges::find_if_not(words, isNumberWord);
  return first == words.begin() ? "" : lowerCase(fmt::to_string(fmt::join(first, words.end(), " ")));
}

Names DataSection::firstRow() const {
  WordRows first = title;
  return rows > 0 && first.next() ? first.words() : Names();
}

DataSections::DataSections(std::string_view text) {
  for (WordRows rows(text, true); rows.next();) {
    // Until the count of atoms any words are a title, or a remark on it.
    if (header_.contains("atoms") && isSectionTitle(rows)) {
      sections_.push_back({rows});
    } else if (!sections_.empty()) {
      ++sections_.back().rows;
    } else {
      header_.insert_or_assign(dataKeyword(rows), rows);
    }
  }
  for (WordRows rows(text);
       rows.next() && (sections_.empty() || rows.line() < sections_.front().title.line());) {
    if (title_.empty()) title_ = lowerCase(rows.text());
    if (rows.text().starts_with('#')) comments_.push_back(trimmed(rows.text().substr(1)));
  }
}

std::vector<double> DataSections::numbers(const std::string& keyword) const {
  const auto found = header_.find(keyword);
  if (found == header_.end()) return {};
  std::vector<double> values;
  for (const std::string_view word : found->second.words()) {
    if (!isNumberWord(word)) break;
    values.push_back(inContext(found->second.place(), [&] { return parseNumber(word, -1e9, 1e9); }));
  }
  return values;
}

std::uint64_t DataSections::count(const std::string& keyword, std::uint64_t maximum) const {
  const auto found = header_.find(keyword);
  if (found == header_.end()) return 0;
  return inContext(found->second.place() + ", the number of " + keyword,
                   [&] { return parseCount(found->second.words().front(), maximum); });
}

const DataSection* DataSections::find(std::string_view title) {
  const auto found = std::ranges::find(sections_, known_.emplace_back(lowerCase(title)), titleOf);
  return found == sections_.end() ? nullptr : &*found;
}

const DataSection* DataSections::find(std::string_view title, std::uint64_t rows) {
  const DataSection* found = find(title);
  if (found != nullptr && found->rows != rows)
    throw Error("line {}: the section {} has {} rows, but the header calls for {}", found->title.line(),
                title, found->rows, rows);
  return found;
}

void DataSections::warnOfUnknown(Warnings& warnings) const {
  std::vector<std::string> unknown;
  for (const DataSection& section : sections_) {
    const std::string title = titleOf(section);
    // Only the first of its name is read.
    if (std::ranges::count(known_, title) == 0 || &*std::ranges::find(sections_, title, titleOf) != &section)
      unknown.emplace_back(section.title.text());
  }
  noteIgnored("section", unknown, warnings);
}

std::string DataSections::titleValue(std::string_view key) const {
  const std::size_t start = title_.find(fmt::format("{} = ", key));
  if (start == std::string::npos) return "";
  const std::string rest = title_.substr(start + key.size() + 3);
  return std::string(trimmed(rest.substr(0, rest.find(','))));
}

}  // namespace balls
