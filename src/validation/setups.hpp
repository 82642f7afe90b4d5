// The experiments that the checks, the tests and the benchmark share.
#pragma once

#include <array>

#include "model/scene.hpp"

namespace balls {

/// The hard-disc gas at d = m = kT = 1, in the limit of many discs.
struct GasState {
  double packing;
  double compressibility;  ///< Z = PA / NkT
  double collisionRate;    ///< for each disc, per unit time
};

/// Z is the fit of Kolafa and Rottner, Mol. Phys. 104, 3435 (2006). The rate is 4 (Z - 1) / sqrt(pi).
inline constexpr std::array gasTable{GasState{0.1, 1.23614, 0.5329}, GasState{0.3, 2.06326, 2.3995},
                                     GasState{0.4, 2.82933, 4.1284}, GasState{0.5, 4.10636, 7.0103},
                                     GasState{0.6, 6.45534, 12.311}};

/// The built-in scene `gas`.
Scene hardDiscGas(std::uint64_t count, double packing);

/// Periodic, with sigma = epsilon = m = 1 and a cutoff of 2.5. A thermostat holds it at kT = 1.
Scene lennardJonesFluid(std::uint64_t count, double density);

/// The gas at packing 0.3, with `large` balls of 100 times the radius and 10,000 times the mass added.
Scene gasWithLargeBalls(std::uint64_t count, std::uint64_t large);

/// The gas at packing 0.3 between walls, with `pegs` x `pegs` fixed circles of twice its balls' size.
Scene gasWithPegs(std::uint64_t count, unsigned pegs);

/// `width` x `depth` balls of mean diameter 1 that fall from a loose start into a pile about `depth` deep.
Scene deepPile(std::uint64_t width, std::uint64_t depth);
/// Boxes of 1 m and 1 kg that rest on each other. The top one comes last.
Scene pyramidOfBoxes(int layers);

/// deepPile(), with 100 boxes of three diameters spread through it.
Scene pileWithBoxes(std::uint64_t width, std::uint64_t depth);

}  // namespace balls
