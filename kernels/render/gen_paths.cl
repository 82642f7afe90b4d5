// Turns the records that recsel picks into lines, with each end's opacity in place of a radius. Lines only
// add light, so their order does not matter, and each takes the next free place.
#include "colours.h"
#include "events/history.h"
#include "work.h"

// Pure hues at even brightness, and dim violet and red beyond what the eye sees.
static float3 colourOfWavelength(float wavelength) {
  const uint stops[] = {0x8A5CD6, 0x9440FF, 0x5A4CFF, 0x1E8CFF, 0x10E0E0, 0x30FF60,
                        0x9CFF20, 0xFFE818, 0xFF8C14, 0xFF3C1E, 0xF02424, 0xC03040};
  return alongStops(stops, sizeof stops / sizeof *stops, (wavelength - 380) / 308);
}

static float2 pixelOf(const PathView* view, Record record) {
  return view->centrePixel + (float2)(record.x, record.y) * view->pixelsPerUnit;
}

KERNEL genPaths(const PathView view, const Domain domain, global const Sequence* sequences,
                global const Photon* photons, global const Record* records, global const Ranks* recsel,
                global uint* used, global Vertex* vertices) {
  FOR_EACH (k, (view.count + view.stride - 1) / view.stride) {
    const uint row = k * view.stride, points = pointsOf(sequences[row]);
    const ulong first = (ulong)row * domain.records;
    // A ball goes on from its last record. Where records were overwritten, the way to the last is unknown. A
    // full sequence may stand for any number of points.
    const uint lines = points > domain.records || points == SEQUENCE_POINTS
                           ? domain.records - 2
                           : points - (points && !view.areBalls);
    for (uint line = 0; line < lines && domain.records > 1; ++line) {
      if (view.rank && recsel[first + line].flags != view.rank) continue;
      const Record from = records[first + line], to = records[first + min(line + 1, points - 1)];
      float2 a = pixelOf(&view, from), b = pixelOf(&view, to),
             opacity = (float2)(view.opacity * photons[row].direction.w);
      if (line + 1 == points)
        b = view.centrePixel +
            (photons[row].position.xy - domain.centre) * (32767 / domain.extent * view.pixelsPerUnit);
      if (from.x == -32768 || from.y == -32768 || any(fabs(b - a) > view.longest)) continue;
      if (view.fade > 0) {
        const float2 times = domain.start + (float2)(from.time, to.time) * (domain.duration / 32767);
        const float2 shown = clamp(times, (float2)(view.now - view.fade), (float2)(view.now));
        if (shown.x >= shown.y) continue;
        const float2 along = (shown - times.x) / (times.y - times.x), whole = b - a;
        b = a + whole * along.y;
        a += whole * along.x;
        opacity *= 1 - (view.now - shown) / view.fade;
      }
      const uint palette[] = {BALL_COLOURS};
      const float3 tint =
          view.areBalls ? unpackColour(palette[placeInPalette(row, sizeof palette / sizeof *palette)])
                        : colourOfWavelength(MIN_WAVELENGTH + from.wavelength * (WAVELENGTH_SPAN / 255.0f));
      const uint colour = (uint)tint.x | (uint)tint.y << 8 | (uint)tint.z << 16, slot = atomic_add(used, 2);
      if (slot >= view.capacity) continue;
      vertices[slot] = (Vertex){a, opacity.x, colour};
      vertices[slot + 1] = (Vertex){b, opacity.y, colour};
    }
  }
}
