#include <cstdio>

#include "cli/commands.hpp"
#include "core/parse.hpp"
#include "io/scene_file.hpp"
#include "platform/console.hpp"
#include "validation/experiments.hpp"

namespace balls {
namespace {

constexpr const char* rowFormat = "{:<4}  {:<56} {:>10} {:>10} {:>10} {:>10}  {}\n";

void printRow(const Row& row, std::FILE* stream) {
  const double scale = row.relative ? 100 : 1;
  const char* unit = row.relative ? "%" : "";
  printTo(stream, rowFormat, row.passed() ? "ok" : "MISS", row.name, fmt::format("{:.6g}", row.expected),
          fmt::format("{:.{}g}", row.measured, row.expected == 0 ? 2 : 6),
          fmt::format("{:+.2g}{}", scale * row.error(), unit),
          fmt::format("{:.2g}{}", scale * row.tolerance, unit), row.source);
}

std::vector<Experiment> chosenExperiments(const Request& request, bool isGpu) {
  std::vector<Experiment> chosen;
  Names names;
  for (const Experiment& experiment : allExperiments()) {
    names.push_back(experiment.name);
    if (!experiment.name.starts_with(request.only)) continue;
    const bool affordable = experiment.cost == Experiment::Cost::quick ||
                            (request.full && (isGpu || experiment.cost == Experiment::Cost::slow));
    if (affordable || experiment.name == request.only) {
      chosen.push_back(experiment);
    } else if (request.full) {
      tell("Leaving out {0}, which is too slow without a GPU; --only {0} runs it\n", experiment.name);
    }
  }
  if (chosen.empty())
    throw Error("--only: no check is named '{}'.{}", request.only, suggestion(request.only, names));
  return chosen;
}

}  // namespace

int validateCommand(const Request& request) {
  if (request.changes.under("world").values.size() < request.changes.values.size())
    throw Error("the checks have their own scenes, so --set takes only the keys of world here");
  changed({}, request.changes);
  // A device that is named may be one that has failed the self-check.
  Device device(request.device ? chooseDevice(request.device) : deviceFor(request));
  const std::vector<Experiment> experiments = chosenExperiments(request, device.info().isGpu);
  std::FILE* table = request.json ? stderr : stdout;
  printTo(table, "{}\n", device.info().name);
  printTo(table, rowFormat, "", "check", "expected", "measured", "error", "tolerance", "source");

  Json rows = Json::array();
  int misses = 0;
  const auto report = [&](const Row& row) {
    printRow(row, table);
    misses += row.passed() ? 0 : 1;
    rows.push_back({{"name", row.name},
                    {"expected", row.expected},
                    {"measured", row.measured},
                    {"error", row.error()},
                    {"tolerance", row.tolerance},
                    {"relative", row.relative},
                    {"source", row.source},
                    {"passed", row.passed()}});
  };
  const Lab lab(device, request.full, request.changes, report);
  for (const Experiment& experiment : experiments) {
    try {
      experiment.run(lab);
    } catch (const Error& error) {
      report({.name = std::string(experiment.name), .measured = NAN, .source = error.what()});
    }
  }
  printTo(table, "{} of {} checks passed\n", std::ssize(rows) - misses, rows.size());
  if (request.json)
    printReport({{"version", programVersion},
                 {"device", device.info().name},
                 {"passed", misses == 0},
                 {"checks", rows}},
                true);
  return misses == 0 ? 0 : 1;
}

}  // namespace balls
