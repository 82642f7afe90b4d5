// Turns the balls in view into vertices: a fan for each, or one point for a ball no larger than a pixel.
// countVertices and a scan give each work-item a range of the vertex buffer, which genVertices then fills.
// Where points would crowd the pixels, gatherLight sums them instead, and the sums follow the vertices as a
// picture.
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

// `counts` holds the fans' vertices for each work-item, then the points'.
KERNEL countVertices(const Step step, BALL_BUFFERS, const View view, global const uchar4* phosel,
                     global uint* counts) {
  uint fans = 0, points = 0;
  FOR_EACH (i, step.count) {
    if (isHidden(&view, phosel, ids[i])) continue;
    const Images images =
        imagesOf(&step, &view, positions[i], velocities[i], shapes[i & step.shapeMask].radius);
    if (images.radius > POINT_RADIUS) {
      fans += popcount(images.visible);
    } else if (!view.gathers) {
      points += popcount(images.visible);
    }
  }
  counts[get_global_id(0)] = fans * view.corners;
  counts[get_global_size(0) + get_global_id(0)] = points;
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

static uint colourOf(const Step* step, const View* view, BALL_BUFFERS, global const float* field, uint i) {
  float3 colour;
  if (view->colouring == COLOUR_BY_SPEED) {
    colour = colourOfValue(length(velocities[i]) * view->colourScale);
  } else if (view->colouring == COLOUR_BY_FORCE) {
    // Force over diameter is a pressure, which does not favour the large balls.
    const float force = grips ? grips[i].pressed : 0;
    colour = colourOfValue(force / (2 * shapes[i & step->shapeMask].radius) * view->colourScale);
  } else if (view->colouring == COLOUR_BY_GROUP) {
    const uint palette[] = {GROUP_COLOURS};
    uint group = 0;
#pragma unroll
    for (int k = 0; k < GROUP_COLOUR_COUNT - 1; ++k) group += ids[i] >= view->groupEnds[k];
    colour = unpackColour(palette[group]);
  } else if (view->colouring >= COLOUR_BY_FLOW) {
    const float value = fieldAt(step, view->fieldSize, field, positions[i]);
    colour = view->colouring == COLOUR_BY_VORTICITY ? colourOfSignedValue(value) : colourOfValue(value);
  } else {
    colour = colours && colours[i] ? unpackColour(colours[i]) : colourOfId(ids[i]);
  }
  if (ids[i] == step->hand.id) colour = mix(colour, (float3)(255), 0.6f);

  uint mark = 0;
  if (view->showSpin && grips) {
    const float turns = (grips[i].angle - grips[i].spin * view->lag) / (2 * M_PI_F);
    mark = 1 + min(254U, (uint)(255 * (turns - floor(turns))));
  }
  return (uint)colour.x | (uint)colour.y << 8 | (uint)colour.z << 16 | mark << 24;
}

// As shaders/point.* do. `light` holds four pictures: red, green, blue and coverage.
static void addLight(const View* view, global uint* light, float2 centre, float radius, uint colour) {
  const float3 tint = convert_float3(as_uchar4(colour).xyz) * (1.0f / 255);
  const float4 total = (float4)(tint * tint, 1) * (M_PI_F * FULL_LIGHT * square(radius));
  const float2 low = floor(centre - 0.5f);
  const int2 size = convert_int2(view->pixels);
  for (int corner = 0; corner < 4; ++corner) {
    const float2 at = low + (float2)(corner & 1, corner >> 1), share = 1 - fabs(at + 0.5f - centre);
    if (at.x < 0 || at.y < 0 || at.x >= size.x || at.y >= size.y) continue;
    const uint4 part = convert_uint4(total * (share.x * share.y) + 0.5f);
    global uint* pixel = light + (int)at.y * size.x + (int)at.x;
    const ulong picture = size.x * size.y;
    atomic_add(pixel, part.x);
    atomic_add(pixel + picture, part.y);
    atomic_add(pixel + 2 * picture, part.z);
    atomic_add(pixel + 3 * picture, part.w);
  }
}

// Sums of whole numbers do not depend on the order of the work-items.
KERNEL gatherLight(const Step step, BALL_BUFFERS, const View view, global const uchar4* phosel,
                   global const float* field, global uint* light) {
  FOR_EACH (i, step.count) {
    if (isHidden(&view, phosel, ids[i])) continue;
    const Images images =
        imagesOf(&step, &view, positions[i], velocities[i], shapes[i & step.shapeMask].radius);
    if (!images.visible || images.radius > POINT_RADIUS) continue;
    const uint colour = colourOf(&step, &view, positions, velocities, ids, shapes, colours, anchors, grips,
                                 contactKeys, contacts, field, i);
    for (uint image = 0; images.visible >> image; ++image) {
      if (images.visible >> image & 1)
        addLight(&view, light, imageCentre(&images, image), images.radius, colour);
    }
  }
}

// Also clears the sums for the next frame.
static void writeLight(const View* view, global uint* light, global half* picture) {
  const ulong count = (uint)view->pixels.x * (uint)view->pixels.y;
  FOR_EACH (k, count) {
    const uint4 sum = (uint4)(light[k], light[k + count], light[k + 2 * count], light[k + 3 * count]);
    vstorea_half4(convert_float4(sum) * (1 / FULL_LIGHT), k, picture);
    light[k] = light[k + count] = light[k + 2 * count] = light[k + 3 * count] = 0;
  }
}

// A fan is the regular polygon around the disc; the fragment shader cuts the circle out of it.
KERNEL genVertices(const Step step, BALL_BUFFERS, const View view, global const uchar4* phosel,
                   global const uint* starts, constant float2* unitCorners, global const float* field,
                   global uint* light, global Vertex* vertices) {
  if (view.gathers) writeLight(&view, light, (global half*)(vertices + starts[2 * get_global_size(0)]));
  uint nextFan = starts[get_global_id(0)], nextPoint = starts[get_global_size(0) + get_global_id(0)];
  FOR_EACH (i, step.count) {
    if (isHidden(&view, phosel, ids[i])) continue;
    const Images images =
        imagesOf(&step, &view, positions[i], velocities[i], shapes[i & step.shapeMask].radius);
    if (!images.visible || (view.gathers && images.radius <= POINT_RADIUS)) continue;
    const uint colour = colourOf(&step, &view, positions, velocities, ids, shapes, colours, anchors, grips,
                                 contactKeys, contacts, field, i);
    for (uint image = 0; images.visible >> image; ++image) {
      if (!(images.visible >> image & 1)) continue;
      const float2 centre = imageCentre(&images, image);
      if (images.radius <= POINT_RADIUS) {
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
