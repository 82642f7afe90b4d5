// On a CPU's driver a kernel is a program with the user's rights. So one that is not built in runs only after
// a yes.
#pragma once

#include <set>

#include "model/scene.hpp"

namespace balls {

struct KernelQuestion {
  std::string scene;
  std::vector<UserKernel> kernels;
  std::vector<std::filesystem::path> folders;  ///< of the files that they came from, if they did

  static constexpr std::string_view risk =
      "A kernel is a program, and can do all that you can do on this computer. Run it only if you trust its "
      "author.";
};

/// The last two are remembered for later runs: these very texts, or whatever comes from these folders.
enum class Consent { none, once, text, folder };

/// What one run, or one world of the library, may run.
class KernelTrust {
 public:
  /// BALLS_TRUST_KERNELS=1 also trusts all. A refusal names `option`, by which the caller could.
  explicit KernelTrust(bool trustsAll = false, std::string option = "--trust-kernels");

  /// Throws Error unless all these kernels of the scene may run.
  void admit(const Scene& scene, std::vector<UserKernel> kernels);
  [[nodiscard]] bool trustsAll() const { return trustsAll_; }

  std::function<Consent(const KernelQuestion&)> ask;  ///< empty if there is no one to ask

 private:
  bool trustsAll_;
  std::string option_;
  std::set<std::string> admitted_;
};

/// Throws Error unless the kernels of its components may run. Every way from a scene to a device leads
/// through this.
void admitKernels(const Scene& scene);
/// Also those that its timeline will bring, so that no question comes in mid-run.
void admitAllKernels(const Scene& scene);

}  // namespace balls
