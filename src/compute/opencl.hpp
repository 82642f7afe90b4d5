// The OpenCL C++ bindings, for the few files that call them. They are slow to compile, so the other headers
// of this folder only name their types.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <string_view>

#include "core/error.hpp"

namespace balls {

/// Says what failed, and what to try.
Error describeFailure(const cl::Error& failure, std::string_view doing);

/// Runs OpenCL calls, and turns their exceptions into Error.
template <typename Calls>
auto checked(std::string_view doing, const Calls& calls) {
  try {
    return calls();
  } catch (const cl::Error& failure) {
    throw describeFailure(failure, doing);
  }
}

}  // namespace balls
