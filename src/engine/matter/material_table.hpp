#pragma once

#include "engine/archive.hpp"
#include "model/matter/interactions.hpp"

namespace balls {

/// The table of interactions on the device. It is empty while the world's values hold for all balls.
class MaterialTable {
 public:
  explicit MaterialTable(Device& device) : device_(&device) {}

  /// See interactionsOf(). No census empties the table. See Trend for the swelling.
  void resolve(const Settings& settings, const Apparatus& apparatus, std::vector<float> taken,
               std::span<const double> swelling);

  [[nodiscard]] bool empty() const { return found_.table.empty(); }
  [[nodiscard]] std::size_t count() const { return found_.table.size() / MATERIAL_COLUMNS; }
  [[nodiscard]] bool losesEnergy() const { return found_.losesEnergy; }
  [[nodiscard]] const AttractionSummary& attraction() const { return found_.attraction; }
  [[nodiscard]] const std::vector<float>& census() const { return census_; }
  [[nodiscard]] const Buffer<layout::Interaction>& table() const { return table_; }
  [[nodiscard]] const Buffer<layout::PotentialPiece>& pieces() const { return pieces_; }
  [[nodiscard]] const Buffer<std::uint8_t>& materialOfGroup() const { return materialOfGroup_; }

  /// MATERIAL_PARAMETERS of kernels/laws/materials.h.
  [[nodiscard]] auto arguments() const { return std::tie(table_, materialOfComponent_); }

  Matter matter;

 private:
  Device* device_;
  std::vector<float> census_;
  Interactions found_;
  Buffer<layout::Interaction> table_;
  Buffer<layout::PotentialPiece> pieces_;
  Buffer<std::uint8_t> materialOfGroup_, materialOfComponent_;
};

}  // namespace balls
