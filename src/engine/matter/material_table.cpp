#include "engine/matter/material_table.hpp"

namespace balls {
namespace {

template <typename T>
void upload(Device& device, Buffer<T>& buffer, const std::vector<T>& values) {
  if (buffer.size() != values.size()) buffer = Buffer<T>(device, values.size());
  buffer.write(values);
}

}  // namespace

void MaterialTable::resolve(const Settings& settings, const Apparatus& apparatus, std::vector<float> taken,
                            std::span<const double> swelling) {
  Matter own = matter;
  for (std::size_t k = 0; k < std::min(swelling.size(), own.groups.size()); ++k)
    own.groups[k].material.swelling = swelling[k];
  census_ = std::move(taken);
  found_ = census_.empty() ? Interactions() : interactionsOf(settings, own, apparatus, census_);
  upload(*device_, table_, found_.table);
  upload(*device_, pieces_, found_.pieces);
  upload(*device_, materialOfGroup_, found_.materialOfGroup);
  upload(*device_, materialOfComponent_, found_.materialOfComponent);
}

}  // namespace balls
