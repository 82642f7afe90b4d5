#pragma once

#include "engine/matter/links.hpp"
#include "engine/stepping/law_kernels.hpp"

namespace balls {

/// The launches that find each ball's pull: see kernels/forces/pulls.h.
class PullKernels {
 public:
  PullKernels(Device& device, const State& state, const Kinds& kinds, const Components& components);

  /// What they are built from. Another preamble needs other kernels.
  static std::string preambleOf(const State& state, const Kinds& kinds);
  [[nodiscard]] const std::string& preamble() const { return preamble_; }

  /// With a `stray`, in m, each ball searches that much further than it reaches, and uses no list.
  void enqueue(const LawTarget& target, Links& links, std::optional<double> stray);

 private:
  Device* device_;
  std::string preamble_;
  Kernel neighbours_;
  Kernel surfaces_;
};

}  // namespace balls
