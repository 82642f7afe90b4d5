#include "compute/kernel.hpp"

#include "compute/opencl.hpp"

namespace balls {

void Kernel::bindBuffer(unsigned index, const RawBuffer& buffer) {
  buffer.prepareForChange();
  cl_mem memory = buffer.empty() ? nullptr : buffer.handle()->get();
  bindBytes(index, sizeof(cl_mem), &memory);
}

void Kernel::bindBytes(unsigned index, std::size_t size, const void* bytes) {
  checked(name_, [&] { built_.handle->setArg(index, size, bytes); });
}

}  // namespace balls
