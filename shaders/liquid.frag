#version 330 core
// Lays a liquid over the picture, from the nodes of kernels/render/liquid_paint.cl. A branch is slow on a CPU, so
// the host defines what is needed:
//   SURFACE  the edge and its rim, which most of a liquid is far from, and FOAM if there is any
//   BLURRED  the mean of several moments, which have been drawn already
//   BALLS    there are ordinary balls to keep in front, and TRAILS if they leave those
uniform sampler2D balls, trails, colours, shapes;
uniform float exposure;  // as in compose.frag
uniform vec2 firstNode, nodes, bubbleOrigin;
uniform float pitch, rimWidth, bubbleSize;  // in pixels
uniform float outline;  // 1 on a pale backdrop, where white needs a line round it

out vec4 colour;  // multiplied by its opacity

// A cubic B-spline, from four smooth samples. Straight lines between the nodes would give a drop corners.
vec4 shapeAt(vec2 node) {
  vec2 whole = floor(node), t = node - whole, s = 1.0 - t;
  vec2 first = s * s * s / 6.0, last = t * t * t / 6.0, second = 2.0 / 3.0 - t * t + 3.0 * last;
  vec2 early = first + second;
  vec2 low = (whole - 0.5 + second / early) / nodes, high = (whole + 1.5 + last / (1.0 - early)) / nodes;
  return mix(mix(texture(shapes, high), texture(shapes, vec2(low.x, high.y)), early.x),
             mix(texture(shapes, vec2(high.x, low.y)), texture(shapes, low), early.x), early.y);
}

// Foam is finer than the nodes. Each square of a lattice has a bubble, which grows with the foam.
float bubbleAt(vec2 place, float size, float foam) {
  vec2 square = floor(place / size);
  uint bits = (uint(int(square.x)) + 4099u * uint(int(square.y))) * 0x9E3779B9u;
  bits = (bits ^ bits >> 15) * 0x9E3779B9u;
  vec3 luck = vec3(ivec3(bits >> 24, bits >> 16, bits >> 8) & 255) / 255.0;
  float grown = 0.13 + 0.22 * luck.z, radius = size * min(foam - 0.45 * luck.z - 0.05, grown);
  vec2 centre = size * (square + 0.5 + (luck.xy - 0.5) * (1.0 - 2.0 * grown));
  return clamp(radius + 0.5 - distance(place, centre), 0.0, 1.0) * clamp(radius, 0.0, 1.0);
}

void main() {
#ifdef BLURRED
  vec4 liquid = texelFetch(colours, ivec2(gl_FragCoord.xy), 0);
  liquid = vec4(liquid.rgb / max(liquid.a, 1e-4), liquid.a * exposure);
#else
  vec2 node = (gl_FragCoord.xy - firstNode) / pitch;
  vec4 liquid = vec4(texture(colours, (node + 0.5) / nodes).rgb, 1.0);
#endif
#ifdef SURFACE
  vec3 own = liquid.rgb;
  vec4 shape = shapeAt(node);
  vec2 slope = vec2(dFdx(shape.x), dFdy(shape.x));
  float inverse = inversesqrt(dot(slope, slope) + 1e-6), depth = (shape.x - 0.5) * inverse;
#ifdef FOAM
  vec2 place = gl_FragCoord.xy - bubbleOrigin;
  float bubbles = max(bubbleAt(place, bubbleSize, shape.z),
                      bubbleAt(mat2(0.8, 0.6, -0.6, 0.8) * place, 0.7 * bubbleSize, shape.z));
  float foam = mix(0.8 * smoothstep(0.05, 0.95, shape.z), 1.0, 0.75 * bubbles);
  liquid.rgb = mix(liquid.rgb, vec3(0.96, 0.99, 1.0), foam);
#endif
  // The rim is brightest where it faces the sky.
  float rim = clamp(1.5 - depth / rimWidth, 0.0, 1.0) * shape.y;
  liquid.rgb = mix(liquid.rgb, vec3(0.94, 0.99, 1.0), rim * (0.5 - 0.3 * slope.y * inverse));
  liquid.rgb = mix(liquid.rgb, 0.9 * own * own, outline * clamp(1.5 - depth, 0.0, 1.0) * shape.y);
  liquid.a = max(clamp(depth + 0.5, 0.0, 1.0), shape.w);
#endif
#ifdef BALLS
  vec4 sum = texelFetch(balls, ivec2(gl_FragCoord.xy), 0) * exposure;
#ifdef TRAILS
  sum += texelFetch(trails, ivec2(gl_FragCoord.xy), 0) * max(1.0 - sum.a, 0.0);
#endif
  liquid.rgb = sqrt(sum.rgb / max(sum.a, 1.0) + liquid.rgb * liquid.rgb * max(1.0 - sum.a, 0.0));
#endif
  colour = vec4(liquid.rgb, 1.0) * liquid.a;
}
