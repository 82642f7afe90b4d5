#include "compute/kernel.hpp"

#include "compute/opencl.hpp"

namespace balls {

void Kernel::bindBytes(unsigned index, std::size_t size, const void* bytes) {
  checked(name_, [&] { built_->handle->setArg(index, size, bytes); });
}

}  // namespace balls
