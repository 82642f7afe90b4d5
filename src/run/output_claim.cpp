#include "run/output_claim.hpp"

#include "io/outputs/output_paths.hpp"
#include "io/snapshot.hpp"
#include "run/run_record.hpp"

namespace balls {
namespace fs = std::filesystem;
namespace {

// A repeated command would otherwise start the run again, and write over it.
void requireNoUnfinishedRun(const fs::path& save) {
  if (!isSnapshotPath(save)) return;
  RunRecord record;
  try {
    record = parseRunRecord(readSnapshotRun(save));
  } catch (const Error&) {
    return;  // there is nothing that could be finished
  }
  if (record.checkpoints.isSet() && !record.isFinished)
    throw Error(
        "{0} is the checkpoint of an unfinished run, at t = {1:.6g} s. `{2}` finishes it. To start "
        "again, delete it or save under another name",
        save.string(), record.now, commandThatFinishes(save));
}

void requireApartFromStdout(const fs::path& output) {
  std::error_code ignored;
  if (is_regular_file(output, ignored) && equivalent(output, "/dev/stdout", ignored) &&
      !absolute(output, ignored).string().starts_with("/dev/"))
    throw Error("two outputs are both named {}, for the result goes there too. Give each its own",
                output.string());
}

}  // namespace

OutputClaim::OutputClaim(const OutputNames& outputs, const InputNames& inputs) {
  const SeriesRequest& series = outputs.series;
  std::vector<fs::path> files = outputs.others;
  files.insert(files.end(), {series.log, series.trajectory, outputs.save});
  std::vector<fs::path> all = outputs.event.paths(), kept = inputs.files;
  all.insert(all.end(), files.begin(), files.end());
  const bool advancesInPlace = isSnapshotPath(outputs.save) && isSameFile(outputs.save, inputs.snapshot);
  if (advancesInPlace)
    std::erase_if(kept, [&](const fs::path& input) { return isSameFile(input, outputs.save); });
  requireApart(all, kept);
  std::ranges::for_each(all, requireApartFromStdout);

  requireFittingEnding(outputs.save, Output::save);
  requireFittingEnding(series.log, Output::log);
  requireFittingEnding(series.trajectory, Output::trajectory);
  std::ranges::for_each(files, requireWritable);
  for (const fs::path& file : files) lock(file);
  if (const fs::path& event = outputs.event.folder; !event.empty()) {
    // A name is locked in its folder.
    fs::path folder = followLinks(event);
    if (!folder.has_filename()) folder = folder.parent_path();
    std::error_code ignored;
    create_directories(folder.parent_path(), ignored);
    lock(folder);
  }
  if (!advancesInPlace) requireNoUnfinishedRun(outputs.save);
}

void OutputClaim::lock(const fs::path& path) {
  std::error_code ignored;
  if (path.empty() || is_other(path, ignored))
    return;  // any number may write to a terminal, a pipe or /dev/null
  if (locks_.emplace_back(followLinks(path)).wasTaken())
    throw Error("{} belongs to another run, which is still going. Wait for that, or use another name",
                path.string());
}

std::string commandThatFinishes(const fs::path& snapshot) {
  const std::string name = snapshot.generic_string();
  if (name.find_first_of(" \t\n!\"#$&'()*;<>?[\\]`{|}~") == std::string::npos) return "balls run " + name;
  std::string command = "balls run '";
  for (const char letter : name) command += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return command + "'";
}

}  // namespace balls
