#pragma once

#include "core/measurements.hpp"
#include "engine/law_kernels.hpp"

namespace balls {

/// Measures overlaps, and moves balls apart, outside the steps.
class OverlapSolver {
 public:
  OverlapSolver(Device& device, const Components& components);

  /// `stray` is how far any ball is from where it was sorted. Changes nothing.
  Overlaps measure(const State& state, layout::Step step, const Broadphase& broadphase,
                   const Components& components, double stray);
  /// Until the worst overlap, in diameters, is within `tolerance`, or gets no better.
  void relax(State& state, layout::Step step, Broadphase& broadphase, const Components& components,
             double tolerance);

 private:
  Device* device_;
  LawKernels survey_;
  LawKernels relax_;
  Kernel surveyPairs_;
  StatusBuffer status_;
};

}  // namespace balls
