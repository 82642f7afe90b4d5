#include "rays/histories.hpp"

#include <algorithm>

#include "core/parse.hpp"

namespace balls {
namespace {

const std::vector<std::string_view> flagNames{"CK", "SI", "MI", "AB", "RE", "SC", "SD",
                                              "SA", "DR", "SR", "BR", "BT", "TO", "NA"};

const std::vector<std::string_view> flagMeanings{"made as Cerenkov light",
                                                 "made by scintillation",
                                                 "left the world",
                                                 "absorbed on the way",
                                                 "re-emitted",
                                                 "scattered",
                                                 "detected",
                                                 "absorbed at a surface",
                                                 "reflected diffusely",
                                                 "reflected as by a mirror",
                                                 "reflected at a boundary",
                                                 "passed through",
                                                 "sent out",
                                                 "no longer finite"};

std::string stepsText(std::uint64_t code, const std::vector<std::string_view>& words,
                      std::string_view separator) {
  std::vector<std::string_view> steps;
  for (; code != 0; code >>= 4)
    steps.push_back((code & 15) - 1 < words.size() ? words[(code & 15) - 1] : "??");
  return fmt::format("{}", fmt::join(steps, separator));
}

std::vector<std::uint64_t> parseFlags(std::string_view text) {
  std::vector<std::uint64_t> flags;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("|, "), text.size());
    if (end > 0) {
      const auto name = std::ranges::find(flagNames, lowerCase(text.substr(0, end)), lowerCase);
      if (name == flagNames.end())
        throw Error("there is no flag '{}'. They are {}", text.substr(0, end),
                    maskLabel((1U << flagNames.size()) - 1));
      flags.push_back(name - flagNames.begin() + 1);
    }
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  if (flags.empty()) throw Error("expected flags, such as SD or 'SD|CK'");
  return flags;
}

}  // namespace

std::vector<HistoryRow> rankedRows(const HistoryCounts& counts) {
  std::vector<HistoryRow> rows;
  for (const auto& [code, count] : counts) rows.push_back({code, count});
  std::ranges::stable_sort(rows, std::greater{}, &HistoryRow::count);
  return rows;
}

std::string historyLabel(std::uint64_t code) {
  return stepsText(code, flagNames, " ");
}

std::string historyInWords(std::uint64_t code) {
  return stepsText(code, flagMeanings, "\n");
}

std::uint64_t parseHistory(std::string_view label) {
  const std::vector<std::uint64_t> flags = parseFlags(label);
  std::uint64_t code = 0;
  for (std::size_t k = 0; k < std::min<std::size_t>(flags.size(), 16); ++k) code |= flags[k] << 4 * k;
  return code;
}

std::string maskLabel(std::uint32_t mask) {
  std::string label;
  for (std::size_t bit = flagNames.size(); bit-- > 0;) {
    if ((mask >> bit & 1) != 0) label += fmt::format("{}{}", label.empty() ? "" : "|", flagNames[bit]);
  }
  return label;
}

std::uint32_t parseMask(std::string_view text) {
  if (toNumber(text)) return parseCount(text, (1U << flagNames.size()) - 1, 1);
  std::uint32_t mask = 0;
  for (const std::uint64_t flag : parseFlags(text)) mask |= 1U << (flag - 1);
  return mask;
}

}  // namespace balls
