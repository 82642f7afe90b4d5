#version 330 core
// The corners of a grain's fan, as genVertices wrote them for its ball. A grain of sand is a hexagon of uneven
// sides, which turns with the ball. It is a little larger than that, so that a heap shows few gaps.
layout(location = 0) in vec2 pixel;
layout(location = 1) in float radius;
layout(location = 2) in vec4 colourIn;

uniform vec2 pixels;
uniform int corners;

out vec3 across;  // from the centre, in pixels: square to each pair of sides
out vec2 specks;  // the same place, in specks that turn with the grain
flat out vec4 reach;  // of those sides, and the factor on the coverage
flat out vec4 colour;  // and how much the specks show

const float pi = 3.14159265;
const float spinMarks = 253.0;  // SPIN_MARKS, of kernels/layouts/view.h
const float growth = 1.16;

vec2 heading(float angle) {
  return vec2(cos(angle), sin(angle));
}

void main() {
  vec2 corner = heading(pi * float(2 * (gl_VertexID % corners) + 1) / float(corners)) / cos(pi / float(corners));
  float large = smoothstep(1.5, 4.0, radius), more = (growth - 1.0) * radius * large;
  vec2 offset = corner * (radius + 0.5 + more);
  vec4 lot = fract(dot(colourIn.rgb, vec3(12.9, 7.3, 3.1)) * vec4(1.0, 1.7, 2.3, 3.7));
  float turn = 2.0 * pi * (round(255.0 * colourIn.a) / spinMarks + lot.w);
  vec2 first = heading(turn);
  across = offset * mat3x2(first, heading(turn + 0.8 + 0.4 * lot.y), heading(turn + 1.9 + 0.4 * lot.z));
  specks = offset * mat2(first, -first.y, first.x) / max(0.22 * radius, 1.2) + 20.0 + floor(64.0 * lot.xy);
  reach = vec4(radius * mix(vec3(0.95), 0.92 + 0.16 * lot.xyz, large) + 0.5, radius * radius / (radius * radius + 1.0 / 12.0));
  colour = vec4(colourIn.rgb * colourIn.rgb, large);
  gl_Position = vec4(2.0 * (pixel + corner * more) / pixels - 1.0, 0.0, 1.0);
}
