#include "io/outputs/output_paths.hpp"

#include <algorithm>
#include <array>

#include "core/parse.hpp"
#include "platform/atomic_file.hpp"

namespace balls {
namespace fs = std::filesystem;
namespace {

// Windows and macOS take no notice of case.
std::string comparableName(const fs::path& path) {
  std::string name = (followLinks(path) / "").generic_string();
#ifdef __linux__
  return name;
#else
  return lowerCase(name);
#endif
}

}  // namespace

std::string endingOf(const fs::path& path) {
  return lowerCase(path.extension().string());
}

bool isTrajectoryPath(const fs::path& path) {
  const std::string ending = endingOf(path);
  return ending == ".gsd" || ending == ".xyz" || ending == ".extxyz";
}

bool isLammpsDataPath(const fs::path& path) {
  return endingOf(path) == ".data" || endingOf(path) == ".lmp";
}

void requireFittingEnding(const fs::path& path, Output output) {
  struct Endings {
    const char* what;
    std::vector<std::string_view> own;
  };
  static const std::array<Endings, 5> table{
      {{"the balls", {".csv", ".npz", ".toml", ".gsd", ".xyz", ".extxyz", ".data", ".lmp"}},
       {"a log", {".csv"}},
       {"a trajectory", {".gsd", ".xyz", ".extxyz"}},
       {"a screenshot", {".png"}},
       {"the contacts", {".csv", ".npz"}}}};
  const Endings& allowed = table.at(static_cast<std::size_t>(output));
  const std::string ending = endingOf(path);
  // A sweep may name a file "packing-0.5".
  const bool saysNothing = ending.find_first_not_of(".0123456789") == std::string::npos;
  const bool saysText = ending == ".txt" || ending == ".dat" || ending == ".log" || ending == ".out";
  if (saysNothing || (saysText && output != Output::screenshot) ||
      std::ranges::count(allowed.own, ending) > 0)
    return;
  throw Error("cannot write {} as {}, as the name {} asks. End it in {}", allowed.what, ending, path.string(),
              fmt::join(allowed.own, " or "));
}

bool isSameFile(const fs::path& a, const fs::path& b) {
  if (a.empty() || b.empty()) return false;
  std::error_code ignored;
  if (is_other(a, ignored)) return a == b;  // a terminal may well be both stdin and stdout
  return equivalent(a, b, ignored) || comparableName(a) == comparableName(b);
}

void requireApart(const std::vector<fs::path>& outputs, const std::vector<fs::path>& inputs) {
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    const auto isThis = [&](const fs::path& other) { return isSameFile(*output, other); };
    if (std::any_of(outputs.begin(), output, isThis))
      throw Error("two outputs are both named {}. Give each its own", output->string());
    if (std::ranges::any_of(inputs, isThis))
      throw Error("an output would replace {}, which is being loaded. Give it another name",
                  output->string());
  }
}

}  // namespace balls
