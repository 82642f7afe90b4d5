#include "compute/duplicator.hpp"

#include <algorithm>

namespace balls {

Duplicator::Work::Work(Duplicator& duplicator, bool isReal) : owner(&duplicator), copies(isReal) {
  owner->device_->afterCopy_ = [this](RawBuffer& buffer) {
    const auto [entry, isNew] = done.try_emplace(buffer.handle());
    if (isNew) bytes += buffer.bytes();
    if (isNew && copies) entry->second = &owner->duplicate(buffer);
    if (copies) buffer = *entry->second;
  };
}

Duplicator::Work::~Work() {
  owner->device_->afterCopy_ = nullptr;
  if (copies) owner->pool_.remove_if([](const RawBuffer& spare) { return !spare.isShared(); });
}

const RawBuffer& Duplicator::duplicate(const RawBuffer& buffer) {
  const auto spare = std::ranges::find_if(
      pool_, [&](const RawBuffer& own) { return own.bytes() == buffer.bytes() && !own.isShared(); });
  const RawBuffer& copy = spare != pool_.end() ? *spare : pool_.emplace_back(*device_, buffer.bytes());
  copy.copyBytesFrom(buffer, buffer.bytes());
  return copy;
}

}  // namespace balls
