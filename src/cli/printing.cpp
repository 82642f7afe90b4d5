#include "cli/printing.hpp"
#include "platform/console.hpp"

namespace balls {

namespace {

std::string plainText(const Json& value) {
  if (value.is_string()) return onOneLine(value.get<std::string>());
  if (value.is_array() && value.size() == 2 && value[0].is_number_float())
    return fmt::format("[{:.7g}, {:.7g}]", value[0].get<double>(), value[1].get<double>());
  return value.is_number_float() ? fmt::format("{:.7g}", value.get<double>()) : jsonText(value, -1);
}

// Each key with its value, or just the values of a list.
std::string partsText(const Json& value) {
  std::vector<std::string> parts;
  for (const auto& [name, part] : value.items()) {
    if (name != "name") parts.push_back((value.is_object() ? name + " " : "") + plainText(part));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

// The first rows, and a line for the rest of the `distinct`.
void printHistoryTable(const Json& table, std::size_t distinct, std::FILE* stream) {
  constexpr const char* format = "{:>4}  {:>16}  {:>8}  {:>13}{}  {:>6}  {}\n";
  constexpr const char* comparison = "  {:>13}  {:>8}";
  if (table.empty()) return;
  const bool compares = table.front().contains("chi2");
  printTo(stream, format, "rank", "code", "fraction", "count",
          compares ? fmt::format(comparison, "other count", "chi2") : "", "length", "label");
  const std::size_t shown = std::min<std::size_t>(table.size(), 32);
  for (std::size_t k = 0; k < shown; ++k) {
    const Json& row = table[k];
    printTo(stream, format, k + 1, row["code"].get<std::string>(),
            fmt::format("{:.6f}", row["fraction"].get<double>()), withCommas(row["count"]),
            compares ? fmt::format(comparison, withCommas(row["other_count"]),
                                   fmt::format("{:.2f}", row["chi2"].get<double>()))
                     : "",
            row["length"].get<int>(), row["label"].get<std::string>());
  }
  if (distinct > shown) printTo(stream, "and {} rarer histories\n", withCommas(distinct - shown));
}

}  // namespace

void printReport(const Json& report, bool asJson, std::FILE* stream) {
  if (asJson) return printTo(stream, "{}\n", jsonText(report));
  for (const auto& [key, value] : report.items()) {
    if (key == "histories") {
      printHistoryTable(value, report["distinct_histories"], stream);
    } else if (key == "event") {
      printTo(stream, "{:<23}{} rays, {} hits\n", key, plainText(value["rays"]), plainText(value["hits"]));
    } else if (key == "components") {
      for (const Json& own : value)
        printTo(stream, "{:<22} {} hits, {} absorbed, {} detected\n", plainText(own["name"]),
                plainText(own["hits"]), plainText(own["absorbed"]), plainText(own["detected"]));
    } else if (key == "gauges") {
      for (const Json& own : value)
        printTo(stream, "{:<22} packing {}, velocity {}, stress {}\n", plainText(own["name"]),
                plainText(own["packing"]), plainText(own["velocity"]), partsText(own["stress"]));
    } else if (key == "groups" || key == "named_links") {
      for (const Json& own : value) printTo(stream, "{:<22} {}\n", plainText(own["name"]), partsText(own));
    } else if (key != "distinct_histories" &&
               !(key.ends_with("_standard_error") &&
                 std::isnan(report.value("pressure_standard_error", 0.0))) &&
               key != "warnings" && !(key == "links" && value["whole"] == 0 && value["broken"] == 0)) {
      printTo(stream, "{:<22} {}\n", key, partsText(value));
    }
  }
}

}  // namespace balls
