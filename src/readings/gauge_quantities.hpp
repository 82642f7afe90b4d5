#pragma once

#include "engine/measure/groups.hpp"
#include "engine/simulation.hpp"
#include "model/instrument.hpp"
#include "readings/sheet.hpp"

namespace balls {

/// Reads each gauge and, where the sheet wants them, its bins and the groups in it.
void putGauges(Sheet& sheet, Simulation& simulation, std::span<const Instrument> instruments,
               std::span<const Component> standing, std::span<const NamedGroup> groups);

}  // namespace balls
