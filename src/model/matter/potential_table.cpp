#include "model/matter/potential_table.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

#include "model/shapes.hpp"

namespace balls {
namespace {

double secantOf(const Points& points, std::size_t first) {
  return (points[first + 1].y - points[first].y) / (points[first + 1].x - points[first].x);
}

// That of Lagrange's polynomial through `count` points from `first` on, at one of them.
double slopeThrough(const Points& points, std::size_t first, std::size_t count, std::size_t at) {
  double slope = 0;
  for (std::size_t j = first; j < first + count; ++j) {
    if (j == at) continue;
    double term = (points[j].y - points[at].y) / (points[j].x - points[at].x);
    for (std::size_t k = first; k < first + count; ++k) {
      if (k != j && k != at) term *= (points[at].x - points[k].x) / (points[j].x - points[k].x);
    }
    slope += term;
  }
  return slope;
}

// A cubic stays between its ends if their slopes are at most three times its secant. That keeps a coarse
// table from getting wells that it does not have. Near a true peak or well, which shows as an even bend, the
// limit is eased, after Dougherty, Edelman and Hyman.
double limitedSlope(const Points& points, std::size_t at, double slope) {
  const double right = secantOf(points, at);
  if (at == 0) return std::clamp(slope, std::min(3 * right, 0.0), std::max(3 * right, 0.0));
  const double left = secantOf(points, at - 1), middle = slopeThrough(points, at - 1, 3, at),
               bend = right - left;
  double limit = 3 * std::min({std::abs(left), std::abs(right), std::abs(middle)});
  const auto ease = [&](std::size_t first, double otherBend, double sign) {
    const double aside = slopeThrough(points, first, 3, at);
    if (bend * otherBend > 0 && sign * middle * bend > 0 && aside * middle > 0)
      limit = std::max(limit, 1.5 * std::min(std::abs(middle), std::abs(aside)));
  };
  if (at >= 2) ease(at - 2, left - secantOf(points, at - 2), 1);
  if (at + 2 < points.size()) ease(at, secantOf(points, at + 1) - right, -1);
  return slope * middle > 0 ? std::clamp(slope, -limit, limit) : 0;
}

// From the five nearest points, which is of the fourth order in their spacing.
double slopeAt(const Points& points, std::size_t at) {
  if (at + 1 == points.size()) return 0;
  const std::size_t count = std::min<std::size_t>(points.size(), 5);
  const std::size_t first = std::min(at - std::min<std::size_t>(at, 2), points.size() - count);
  return limitedSlope(points, at, slopeThrough(points, first, count, at));
}

layout::PotentialPiece pieceOf(std::array<double, 4> terms, double end, double width) {
  return {.terms = {static_cast<float>(terms[0]), static_cast<float>(terms[1]), static_cast<float>(terms[2]),
                    static_cast<float>(terms[3])},
          .end = static_cast<float>(end),
          .inverseWidth = static_cast<float>(1 / width)};
}

}  // namespace

std::vector<layout::PotentialPiece> piecesOf(Points points) {
  if (points.front().x > points.back().x) std::ranges::reverse(points);
  const double start = points.front().x, span = points.back().x - start, shift = points.back().y;
  double slope = slopeAt(points, 0);
  std::vector pieces{pieceOf({points.front().y - shift, -slope * span, 0, 0}, start, span)};
  for (std::size_t k = 1; k < points.size(); ++k) {
    // Hermite's cubic, from the outer end inwards.
    const double width = points[k].x - points[k - 1].x, rise = points[k - 1].y - points[k].y;
    const double inner = -slope * width;
    slope = slopeAt(points, k);
    const double outer = -slope * width;
    pieces.push_back(
        pieceOf({points[k].y - shift, outer, 3 * rise - 2 * outer - inner, outer + inner - 2 * rise},
                points[k].x, width));
  }
  pieces.push_back({.end = FLT_MAX});

  const double stretch = span / static_cast<double>(points.size() - 1);
  pieces.front().stretchesPerMetre = static_cast<float>(1 / stretch);
  // Rounding may put a distance in the next stretch, so each guide errs towards the piece before.
  const double slack = 1e-6 * points.back().x;
  std::uint32_t guide = 0;
  for (std::size_t k = 1; k < pieces.size(); ++k) {
    while (pieces[guide].end < start + static_cast<double>(k - 1) * stretch - slack) ++guide;
    pieces[k].guide = guide;
  }
  return pieces;
}

Steepness::Steepness(std::span<const layout::PotentialPiece> pieces) {
  double lowest = 0, highest = 0, floor = 0;
  for (std::size_t k = pieces.size() - 2; k > 0; --k) {
    const layout::float4 terms = pieces[k].terms;
    const double outer = terms.x, first = terms.y, second = terms.z, third = terms.w;
    const double inner = outer + first + second + third, perMetre = pieces[k].inverseWidth;
    // A pair may lie in a well behind a barrier, and climb from there.
    if (inner < outer) floor = std::max(inner, 0.0);
    const auto slopeIn = [&](double s) { return std::abs(first + s * (2 * second + s * 3 * third)); };
    const double force = std::max({slopeIn(0), slopeIn(0.5), slopeIn(1)});
    const double curvature = std::max(std::abs(2 * second), std::abs(2 * second + 6 * third));
    stretches_.push_back({static_cast<float>(inner < outer ? 0 : outer - floor),
                          static_cast<float>(force * perMetre),
                          static_cast<float>(std::min(curvature * perMetre * perMetre, double{FLT_MAX}))});
    lowest = std::min(lowest, inner);
    highest = std::max(highest, inner);
  }
  span_ = highest - lowest;
  leastEnergy_ = -lowest;
}

double Steepness::at(double energy) const {
  // A sharp bend where the force is weak, as at the cutoff, is a mere jump in the force. A step then errs by
  // about the force times its travel, and this factor holds that to a hundredth of the energy.
  constexpr double jumpFactor = 225;
  energy = std::max({energy, leastEnergy_, double{FLT_MIN}});
  double stiffness = 0;
  for (const Stretch& own : stretches_) {
    if (own.climb <= energy)
      stiffness =
          std::max(stiffness, std::min<double>(own.curvature, jumpFactor * own.force * own.force / energy));
  }
  // Balls that fly right over it do so in less than its own time.
  return span_ > 0 ? stiffness * std::max(1.0, energy / span_) : 0;
}

double Steepness::greatest() const {
  return at(span_);
}

}  // namespace balls
