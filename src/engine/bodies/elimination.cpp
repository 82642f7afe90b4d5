#include "engine/bodies/elimination.hpp"

#include <algorithm>
#include <numeric>

#include "core/sorted.hpp"

namespace balls {
namespace {

using Indices = std::vector<std::uint32_t>;

std::optional<std::vector<Indices>> neighboursOf(std::span<const layout::uint2> rows, std::size_t maxTerms) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
  for (std::uint32_t row = 0; row < rows.size(); ++row) {
    for (const std::uint32_t mover : {rows[row].x, rows[row].y}) {
      if (mover != NO_MOVER) ends.emplace_back(mover, row);
    }
  }
  sortUnique(ends);
  std::vector<Indices> neighbours(rows.size());
  std::size_t terms = 0;
  for (std::size_t k = 0; k < ends.size(); ++k) {
    for (std::size_t later = k + 1; later < ends.size() && ends[later].first == ends[k].first; ++later) {
      if (++terms > maxTerms) return {};
      neighbours[ends[k].second].push_back(ends[later].second);
      neighbours[ends[later].second].push_back(ends[k].second);
    }
  }
  for (Indices& own : neighbours) sortUnique(own);
  return neighbours;
}

// Joins a row's neighbours to each other, and takes it from among theirs.
void eliminateRow(std::vector<Indices>& neighbours, std::uint32_t row) {
  for (const std::uint32_t other : neighbours[row]) {
    Indices joined;
    std::ranges::set_union(neighbours[other], neighbours[row], std::back_inserter(joined));
    std::erase_if(joined, [&](std::uint32_t own) { return own == row || own == other; });
    neighbours[other] = std::move(joined);
  }
}

// `below` has the pivots under each diagonal, rising.
void listElements(const std::vector<Indices>& below, Elimination& plan) {
  for (std::uint32_t pivot = 0; pivot < below.size(); ++pivot) {
    plan.pivots[pivot].firstElement = static_cast<std::uint32_t>(plan.elements.size());
    plan.elements.push_back({.pivot = pivot});
    for (const std::uint32_t other : below[pivot]) plan.elements.push_back({.pivot = other});
  }
  plan.pivots.push_back({.firstElement = static_cast<std::uint32_t>(plan.elements.size())});
  const auto elementAt = [&](std::uint32_t row, std::uint32_t column) {
    return plan.pivots[column].firstElement + (row == column ? 0 : 1 + rankAmong(below[column], row));
  };
  std::vector<std::vector<layout::Term>> terms(plan.elements.size());
  for (std::uint32_t pivot = 0; pivot < below.size(); ++pivot) {
    for (const std::uint32_t column : below[pivot]) {
      for (const std::uint32_t row : std::span(below[pivot]).subspan(rankAmong(below[pivot], column)))
        terms[elementAt(row, column)].push_back({elementAt(row, pivot), elementAt(column, pivot), pivot});
    }
  }
  for (std::size_t k = 0; k < terms.size(); ++k) {
    plan.elements[k].firstTerm = static_cast<std::uint32_t>(plan.terms.size());
    plan.terms.insert(plan.terms.end(), terms[k].begin(), terms[k].end());
  }
  plan.elements.push_back({.firstTerm = static_cast<std::uint32_t>(plan.terms.size())});
}

}  // namespace

std::optional<Elimination> eliminate(std::span<const layout::uint2> rows, std::size_t maxTerms) {
  auto neighbours = neighboursOf(rows, maxTerms);
  if (!neighbours) return {};
  const auto degreeOf = [&](std::uint32_t row) { return (*neighbours)[row].size(); };
  Elimination plan;
  Indices left(rows.size()), pivotOf(rows.size(), NO_MOVER), waitsIn(rows.size(), NO_MOVER);
  std::iota(left.begin(), left.end(), 0U);
  for (std::size_t terms = 0; !left.empty();) {
    const auto level = static_cast<std::uint32_t>(plan.levels.size());
    const auto first = static_cast<std::uint32_t>(plan.pivots.size());
    // The middle of a chain has twice the neighbours of its ends.
    const std::size_t least = degreeOf(std::ranges::min(left, {}, degreeOf));
    for (const std::uint32_t row : left) {
      if (waitsIn[row] == level || degreeOf(row) > least + std::clamp<std::size_t>(least, 2, 4)) continue;
      if ((terms += degreeOf(row) * (degreeOf(row) + 1) / 2) > maxTerms) return {};
      for (const std::uint32_t other : (*neighbours)[row]) waitsIn[other] = level;
      eliminateRow(*neighbours, row);
      pivotOf[row] = static_cast<std::uint32_t>(plan.pivots.size());
      plan.pivots.push_back({.restraint = row});
    }
    plan.levels.push_back({first, static_cast<std::uint32_t>(plan.pivots.size()) - first});
    std::erase_if(left, [&](std::uint32_t row) { return pivotOf[row] != NO_MOVER; });
  }
  std::vector<Indices> below;
  for (const layout::Pivot& pivot : plan.pivots) {
    Indices& own = below.emplace_back(std::move((*neighbours)[pivot.restraint]));
    for (std::uint32_t& other : own) other = pivotOf[other];
    std::ranges::sort(own);
  }
  listElements(below, plan);
  return plan;
}

}  // namespace balls
