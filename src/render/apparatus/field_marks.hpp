#pragma once

#include "render/apparatus/strokes.hpp"

namespace balls {

/// A faint shade over each field's region, and a grid of signs: arrows for an acceleration or an electric
/// field, dots or crosses for a magnetic one, and waves for drag, which point along any wind.
Strokes marksOfFields(const Scene& scene, const Camera& camera, const Style& style);

}  // namespace balls
