// The ways in which a run can go wrong.
#pragma once

#include "core/error.hpp"

namespace balls {

enum class Fault {
  overlap,  ///< far beyond what the model promises
  energy,   ///< it grows, with nothing to supply it
  crush,    ///< a component is squeezing a ball that loses no energy, whose speed then has no bound
  squash    ///< a component is about to press a ball through a surface, or through another ball
};

struct Warning {
  Fault fault = Fault::overlap;
  double time = 0;  ///< s since the start
  std::uint32_t ball = 0;
  std::string message;
};

/// Thrown by a step after which the run cannot usefully go on.
class StoppedError : public Error {
 public:
  using Error::Error;
};

/// A ball's velocity or spin is no longer a finite number.
class NonFiniteError : public StoppedError {
 public:
  using StoppedError::StoppedError;
};

/// See Fault::crush and Fault::squash. The state is sound, and can be measured and saved.
class CrushError : public StoppedError {
 public:
  using StoppedError::StoppedError;
};

}  // namespace balls
