#include "io/kernel_trust.hpp"

#include "core/embedded.hpp"
#include "io/files.hpp"
#include "io/timeline/cues.hpp"
#include "platform/host.hpp"

namespace balls {
namespace fs = std::filesystem;
namespace {

// An editor or a shell may have given a copy other line ends.
std::string withPlainLines(std::string_view text) {
  std::string plain;
  for (const char letter : trimmed(text)) {
    if (letter == '\n' && plain.ends_with('\r')) plain.pop_back();
    plain += letter;
  }
  return plain;
}

// A release's kernels stay among these for good, since stored scenes hold their text.
bool isBuiltIn(const std::string& source) {
  const std::string text = withPlainLines(source);
  return std::ranges::any_of(embeddedFiles(), [&](const EmbeddedFile& file) {
    return file.path.starts_with("assets/scenes/") && file.path.ends_with(".cl") &&
           trimmed(file.contents) == text;
  });
}

// A consent is a file that holds the kernel's text or the folder's path, so the hash in its name need not be
// safe.
fs::path consentFile(std::string_view sort, const std::string& text) {
  return stateFolder() / "trusted" / fmt::format("{}-{:016x}.txt", sort, std::hash<std::string>()(text));
}

bool isRemembered(std::string_view sort, const std::string& text) {
  std::error_code failure;
  const fs::path file = consentFile(sort, text);
  return file_size(file, failure) == text.size() && readFile(file, text.size()) == text;
}

void remember(std::string_view sort, const std::string& text) {
  const fs::path file = consentFile(sort, text);
  std::error_code ignored;
  create_directories(file.parent_path(), ignored);
  writeFile(file, text);
}

// Of every file that could hold a kernel's text, with links followed.
std::vector<fs::path> foldersOf(const Scene& scene) {
  std::set<fs::path> folders;
  if (scene.snapshot) folders.insert(followLinks(scene.snapshot->file).parent_path());
  for (const fs::path& file : scene.files) {
    if (file == scene.name || file.string().ends_with(".cl")) folders.insert(followLinks(file).parent_path());
  }
  return {folders.begin(), folders.end()};
}

void collectKernels(const Apparatus& apparatus, std::vector<UserKernel>& kernels) {
  const auto take = [&](const auto* user) {
    if (user != nullptr && std::ranges::count(kernels, user->kernel.source, &UserKernel::source) == 0)
      kernels.push_back(user->kernel);
  };
  for (const Component& component : apparatus.components) {
    take(std::get_if<UserShape>(&component.shape));
    take(std::get_if<UserSurface>(&component.surface));
  }
}

void admitWith(const Scene& scene, std::vector<UserKernel> kernels) {
  collectKernels(scene.apparatus, kernels);
  if (scene.snapshot) collectKernels(scene.snapshot->apparatus, kernels);
  if (kernels.empty()) return;
  scene.trust ? scene.trust->admit(scene, kernels) : KernelTrust().admit(scene, kernels);
}

}  // namespace

KernelTrust::KernelTrust(bool trustsAll, std::string option)
    : trustsAll_(trustsAll), option_(std::move(option)) {
  const char* setting = std::getenv("BALLS_TRUST_KERNELS");
  trustsAll_ |= setting != nullptr && std::string_view(setting) == "1";
}

void KernelTrust::admit(const Scene& scene, std::vector<UserKernel> kernels) {
  std::erase_if(kernels, [&](const UserKernel& kernel) {
    return trustsAll_ || admitted_.contains(kernel.source) || isBuiltIn(kernel.source) ||
           isRemembered("kernel", kernel.source);
  });
  if (kernels.empty()) return;
  const KernelQuestion question{onOneLine(scene.snapshot ? scene.snapshot->file.string() : scene.name),
                                kernels, foldersOf(scene)};
  const auto isTrusted = [](const fs::path& folder) { return isRemembered("folder", folder.string()); };
  if (question.folders.empty() || !std::ranges::all_of(question.folders, isTrusted)) {
    if (!ask)
      throw Error("{} has a kernel of its own, {}. {} If you do, give {} or set BALLS_TRUST_KERNELS=1",
                  question.scene, kernels.front().file, KernelQuestion::risk, option_);
    const Consent consent = ask(question);
    if (consent == Consent::none)
      throw Error("the kernel {} of {} was not allowed to run", kernels.front().file, question.scene);
    for (const UserKernel& kernel : kernels) {
      if (consent == Consent::text) remember("kernel", kernel.source);
    }
    for (const fs::path& folder : question.folders) {
      if (consent == Consent::folder) remember("folder", folder.string());
    }
  }
  for (const UserKernel& kernel : kernels) admitted_.insert(kernel.source);
}

void admitKernels(const Scene& scene) {
  admitWith(scene, {});
}

void admitAllKernels(const Scene& scene) {
  std::vector<UserKernel> later;
  std::optional<Scene> running;
  for (const std::size_t index : scene.timeline.order()) {
    const Cue& cue = scene.timeline.cues()[index];
    if (!cue.changesMotion() || (cue.set.empty() && cue.add.empty() && cue.remove.empty())) continue;
    if (!running) running = scene;
    running = withAdditions(std::move(*running), cue);
    collectKernels(running->apparatus, later);
    running = afterCue(std::move(*running), {.remove = cue.remove});
  }
  admitWith(scene, later);
}

}  // namespace balls
