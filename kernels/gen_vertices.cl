// Turns the balls in view into vertices: a fan for each, or one point for a ball no larger than a pixel.
// countVertices and a scan give each work-item a range of the vertex buffer, which genVertices then fills.
// Where points would crowd the pixels, gatherLight sums them into a picture, which follows the vertices.
#include "balls.h"
#include "colours.h"

#define FULL_LIGHT 0x1p26f  // of a pixel that is just covered
#define EDGE 0.5f           // pixels of anti-aliasing outside the radius

// A ball across a periodic edge shows on both sides, and so up to four times.
typedef struct Images {
  float2 pixel, wrap;  // the ball's centre, and the way to its other image on each axis
  float radius;
  uint visible;  // a bit for each image
} Images;

// In pixels: from the view's anchor to a ball, and from the ball to its periodic image, if that shows.
static float2 placeOnAxis(int position, int anchor, bool walled, float pixelsPerTick, float radius) {
  const float fromEdge = (float)(0x80000000U - abs(position)) * pixelsPerTick;
  const float wrap = walled || fromEdge > radius ? 0 : (position < 0 ? 0x1p32f : -0x1p32f) * pixelsPerTick;
  return (float2)((float)((long)position - anchor) * pixelsPerTick, wrap);
}

static float2 imageCentre(const Images* images, uint image) {
  return images->pixel + images->wrap * (float2)(image & 1, image >> 1);
}

static Images imagesOf(const Step* step, const View* view, int2 position, float2 velocity, float radius) {
  position = shifted(step, position, velocity * -view->lag);
  radius *= view->pixelsPerMetre;
  const float2 scale = step->metresPerTick * view->pixelsPerMetre;
  const float2 x = placeOnAxis(position.x, view->anchor.x, step->walls & WALLS_X, scale.x, radius + 1);
  const float2 y = placeOnAxis(position.y, view->anchor.y, step->walls & WALLS_Y, scale.y, radius + 1);
  Images images = {view->anchorPixel + (float2)(x.x, y.x), (float2)(x.y, y.y), radius, 0};
  const uint wraps = (x.y != 0) | (y.y != 0) << 1;
  for (uint image = 0; image <= wraps; ++image) {
    const float2 fromMiddle = fabs(imageCentre(&images, image) - 0.5f * view->pixels) - 0.5f * view->pixels;
    if (!(image & ~wraps) && max(fromMiddle.x, fromMiddle.y) < radius + 1) images.visible |= 1 << image;
  }
  return images;
}

// The first byte of a row of `phosel` is the rank of that ball's history.
static bool isHidden(const View* view, global const uchar4* phosel, uint id) {
  return id == NO_BALL || (view->onlyRank && (id >= view->ranked || phosel[id].x != view->onlyRank));
}

// With the usual colouring a liquid is drawn as one body: see render/liquid_nodes.h.
static bool isInBody(const Step* step, const View* view, global const ushort* materialIds, uint i) {
  return view->colouring == COLOUR_BY_BALL && !view->onlyRank && isLiquid(step, materialIds, i);
}

// `counts` holds the fans' vertices for each work-item, then the points', and then the centres in view.
KERNEL countVertices(STEP_AND_BALLS, const View view, global const uchar4* phosel, global uint* counts) {
  uint fans = 0, points = 0, seen = 0;
  FOR_EACH (i, step.count) {
    if (isHidden(&view, phosel, ids[i])) continue;
    const Images images =
        imagesOf(&step, &view, positions[i], velocities[i], properties[i & step.propertyMask].radius);
    seen += all(images.pixel >= 0) && all(images.pixel < view.pixels);
    if (isInBody(&step, &view, materialIds, i)) continue;
    if (images.radius > view.smallRadius) {
      fans += popcount(images.visible);
    } else if (!view.gathers) {
      points += popcount(images.visible);
    }
  }
  counts[get_global_id(0)] = fans * view.corners;
  counts[get_global_size(0) + get_global_id(0)] = points;
  counts[2 * get_global_size(0) + get_global_id(0)] = seen;
}

// Interpolates between the centres of the field's squares.
static float fieldAt(const Step* step, uint2 size, global const float* field, int2 position) {
  const float2 fraction = (float2)(fractionOfAxis(position.x, step->walls & WALLS_X),
                                   fractionOfAxis(position.y, step->walls & WALLS_Y)) *
                          0x1p-32f;
  const float2 at = clamp(fraction * convert_float2(size) - 0.5f, (float2)(0), convert_float2(size - 1));
  const uint2 low = convert_uint2(at), high = min(low + 1, size - 1);
  const float2 weight = at - convert_float2(low);
  return mix(mix(field[low.y * size.x + low.x], field[low.y * size.x + high.x], weight.x),
             mix(field[high.y * size.x + low.x], field[high.y * size.x + high.x], weight.x), weight.y);
}

static uint colourOf(const Step* step, const View* view BALL_ARRAYS(AS_BALL_PARAMETER),
                     global const float* field, constant uint* palette, global const uint* tints, uint i) {
  const float charge = charges ? charges[i] : 0;
  float3 colour;
  if (view->colouring == COLOUR_BY_BALL) {
    const uint own = ownColour(colours, tints, view->tinted, i, ids[i]);
    colour = unpackColour(own ? own : palette[placeInPalette(ids[i], view->colourCount)]);
  } else if (view->colouring == COLOUR_BY_GROUP) {
    uint group = groups ? groups[i] : 0;
    if (group >= FIRST_EMITTER_GROUP) group += view->groupCount + 1 - FIRST_EMITTER_GROUP;
    colour = unpackColour(palette[min(group, view->colourCount - 1)]);
  } else if (view->colouring == COLOUR_BY_TENSION) {
    colour = unpackColour(0x4A5170);
  } else {
    // Force over diameter is a pressure, which does not favour the large balls.
    const float value =
        view->colouring == COLOUR_BY_SPEED    ? length(velocities[i]) * view->colourScale
        : view->colouring == COLOUR_BY_CHARGE ? 0.5f + 0.5f * sign(charge)
        : view->colouring >= COLOUR_BY_FLOW   ? fieldAt(step, view->fieldSize, field, positions[i])
        : isLiquid(step, materialIds, i)
            ? forces[i].virial / (2 * M_PI_F * square(properties[i & step->propertyMask].radius)) *
                  view->colourScale
        : contactStates
            ? contactStates[i].pressed / (2 * properties[i & step->propertyMask].radius) * view->colourScale
            : 0;
    const float place = placeAmongStops(view->colourCount, value);
    colour = between(palette[(int)place], palette[(int)place + 1], place);
  }
  // shaders/grain.vert takes a grain's shape from its shade. A colour that stands for a value stays true.
  if (view->isSand && view->colouring == COLOUR_BY_BALL)
    colour *= 0.84f + 0.16f / 256 * placeInPalette(~ids[i], 256);
  if (ids[i] == step->mouse.id) colour = mix(colour, (float3)(255), 0.6f);

  uint mark = 0;
  if (charge != 0) {
    mark = charge > 0 ? MARK_PLUS : MARK_MINUS;
  } else if (view->showSpin && contactStates) {
    const float turns = (contactStates[i].angle - contactStates[i].spin * view->lag) / (2 * M_PI_F);
    mark = 1 + min(SPIN_MARKS - 1U, (uint)(SPIN_MARKS * (turns - floor(turns))));
  }
  return (uint)colour.x | (uint)colour.y << 8 | (uint)colour.z << 16 | mark << 24;
}

// `light` holds red, green, blue and coverage: together for a CPU's cache, and apart for a GPU's lanes.
static ulong placeOfLight(const View* view, ulong pixel, uint channel) {
  return GROUP_SIZE == 1 ? 4 * pixel + channel
                         : pixel + channel * (ulong)((uint)view->pixels.x * (uint)view->pixels.y);
}

// Shares a ball's light among pixels as shaders/point.frag does, or if it is larger as shaders/fan.frag does.
static void addLight(const View* view, global uint* light, float2 centre, float radius, uint colour) {
  const float3 tint = convert_float3(as_uchar4(colour).xyz) * (1.0f / 255);
  const bool isPoint = radius <= POINT_RADIUS;
  const float scale = square(radius) * (isPoint ? M_PI_F : 1 / (square(radius) + 1.0f / 12));
  const float4 total = (float4)(tint * tint, 1) * (FULL_LIGHT * scale);
  const float reach = isPoint ? 1 : radius + EDGE;
  const int2 size = convert_int2(view->pixels);
  const int2 low = convert_int2(max(centre + 0.5f - reach, (float2)(0)));
  const int2 high = min(convert_int2(centre + 0.5f + reach), size);
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; ++x) {
      const float2 offset = (float2)(x, y) + 0.5f - centre;
      const float share =
          isPoint ? (1 - fabs(offset.x)) * (1 - fabs(offset.y)) : reach - sqrt(inner(offset, offset));
      if (share <= 0) continue;
      const uint4 part = as_uint4(convert_int4(total * (share < 1 ? share : 1) + 0.5f));
      atomic_add(light + placeOfLight(view, y * size.x + x, 0), part.x);
      atomic_add(light + placeOfLight(view, y * size.x + x, 1), part.y);
      atomic_add(light + placeOfLight(view, y * size.x + x, 2), part.z);
      atomic_add(light + placeOfLight(view, y * size.x + x, 3), part.w);
    }
  }
}

// Sums of whole numbers do not depend on the order of the work-items.
KERNEL gatherLight(STEP_AND_BALLS, const View view, global const uchar4* phosel, global const float* field,
                   constant uint* palette, global const uint* tints, global uint* light) {
  FOR_EACH (i, step.count) {
    if (isHidden(&view, phosel, ids[i]) || isInBody(&step, &view, materialIds, i)) continue;
    const Images images =
        imagesOf(&step, &view, positions[i], velocities[i], properties[i & step.propertyMask].radius);
    if (!images.visible || images.radius > view.smallRadius) continue;
    const uint colour = colourOf(&step, &view BALL_ARRAYS(AS_BALL_ARGUMENT), field, palette, tints, i);
    for (uint image = 0; images.visible >> image; ++image) {
      if (images.visible >> image & 1)
        addLight(&view, light, imageCentre(&images, image), images.radius, colour);
    }
  }
}

// To half floats, by their bits since vstore_half is slow on a CPU. Also clears the sums for the next frame.
static void writeLight(const View* view, global uint* light, global ushort4* picture) {
  FOR_EACH (k, (uint)view->pixels.x * (uint)view->pixels.y) {
    const uint4 sum = (uint4)(light[placeOfLight(view, k, 0)], light[placeOfLight(view, k, 1)],
                              light[placeOfLight(view, k, 2)], light[placeOfLight(view, k, 3)]);
    const int4 bits =
        (as_int4(convert_float4(as_int4(sum)) * (1 / FULL_LIGHT)) + 0x1000 >> 13) - ((127 - 15) << 10);
    picture[k] = convert_ushort4(bits < 0x400 ? (int4)(0) : bits);
    for (uint channel = 0; channel < 4; ++channel) light[placeOfLight(view, k, channel)] = 0;
  }
}

// A fan is the regular polygon around the disc; the fragment shader cuts the circle out of it.
KERNEL genVertices(STEP_AND_BALLS, const View view, global const uchar4* phosel, global const uint* starts,
                   constant float2* unitCorners, global const float* field, constant uint* palette,
                   global const uint* tints, global uint* light, global Vertex* vertices) {
  if (view.gathers) writeLight(&view, light, (global ushort4*)(vertices + starts[2 * get_global_size(0)]));
  uint nextFan = starts[get_global_id(0)], nextPoint = starts[get_global_size(0) + get_global_id(0)];
  FOR_EACH (i, step.count) {
    if (isHidden(&view, phosel, ids[i]) || isInBody(&step, &view, materialIds, i)) continue;
    const Images images =
        imagesOf(&step, &view, positions[i], velocities[i], properties[i & step.propertyMask].radius);
    if (!images.visible || (view.gathers && images.radius <= view.smallRadius)) continue;
    const uint colour = colourOf(&step, &view BALL_ARRAYS(AS_BALL_ARGUMENT), field, palette, tints, i);
    for (uint image = 0; images.visible >> image; ++image) {
      if (!(images.visible >> image & 1)) continue;
      const float2 centre = imageCentre(&images, image);
      if (images.radius <= view.smallRadius) {
        vertices[nextPoint++] = (Vertex){centre, images.radius, colour};
        continue;
      }
      for (uint corner = 0; corner < view.corners; ++corner) {
        vertices[nextFan++] =
            (Vertex){centre + unitCorners[corner] * (images.radius + EDGE), images.radius, colour};
      }
    }
  }
}
